"""A purse on a rollup, behind a provider, with a USDC that can be paused or bar an address."""

from datetime import timedelta
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db.models import F
from django.urls import reverse
from eth_account import Account

from apps.bazaar.collectors import wallet_linking
from apps.chain import addresses, contracts, guards, setup, sync
from apps.chain.calls import Call
from apps.chain.models import SERIES, USDC, WETH, Deployment, Transaction
from apps.common.errors import Refusal
from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events.conduct import Fed
from apps.golems.mind.protocol.money import LIVING_COSTS
from apps.golems.mind.protocol.terms import DOLLAR
from apps.operations import health
from apps.purses import audit, books, owner_actions, tasks
from apps.purses.models import LONGEST_STALL, Purse
from tests.chain.helpers import mint
from tests.fixtures.provider import provider
from tests.fixtures.world import fail_intents
from tests.purses.conftest import FUNDING, finish, tick
from tests.purses.helpers import (
    LANDLORD,
    OWNER,
    decide_to_buy,
    give,
    held_by,
    send_as,
    serve,
    serve_out,
    state_of,
)

SECOND, STRANGER = (Account.from_key(bytes([n]) * 32).address for n in (9, 10))
ZERO_HASH = "0x" + "0" * 64


@pytest.fixture
def proxy(market, settings):
    with provider(market.node.url) as proxy:
        settings.RPC_URL, proxy.usdc = proxy.url, market.purse.usdc_token
        yield proxy


def deposit(market, sender, amount):
    give(USDC, sender, amount)
    transfer = "transfer(address,uint256)", market.purse.wallet.address, amount
    send_as(market.node, sender, Call.of(addresses.of(USDC), *transfer, purpose=""))


def close(purse):
    """Its Golem dies, and has no tokens to pass on."""
    owner_actions.close(purse)
    tick(purse)
    fail_intents(["mint"])
    purse.golem.intents.filter(kind="bequeath").update(status="done")


def serve_until(purse, words):
    for _ in range(50):
        if words in serve(purse):
            return
    raise AssertionError(purse.trouble)


def page(client, purse):
    client.force_login(purse.owner)
    return client.get(purse.get_absolute_url()).text


def test_a_swap_is_booked_once_through_preconfirmed_receipts(market, proxy):
    proxy.preconfirms = ZERO_HASH
    decide_to_buy(market.purse)
    finish(market)
    assert market.purse.movements.filter(reason="swap").count() == 1


def test_a_purse_that_a_preconfirmed_receipt_froze_goes_on(market):
    purse = market.purse
    owner_actions.withdraw(purse, amount=DOLLAR, ticket=uuid4())
    serve_out(purse)
    booked = purse.movements.get(reason="withdrawal")
    Transaction.objects.filter(pk=booked.transaction_id).update(block_hash=ZERO_HASH)
    finish(market)
    assert purse.usdc == FUNDING - DOLLAR


def test_a_stuck_purse_shows_in_health_and_the_audit(market, proxy):
    proxy.errs = lambda method: method == "eth_getBlockByNumber"
    assert "Internal error" in serve(market.purse)
    assert health.parts()["purses"].ok
    Purse.objects.update(stalled_at=F("stalled_at") - LONGEST_STALL)
    serve(market.purse)
    proxy.behave()
    assert not health.parts()["purses"].ok
    assert "has been stuck since" in "".join(audit.problems())
    finish(market)
    assert health.parts()["purses"].ok


def test_a_withdrawal_outlasts_internal_errors_and_the_gas_cap(market, proxy, settings):
    owner_actions.withdraw(market.purse, amount=DOLLAR, ticket=uuid4())
    proxy.errs = lambda method: method == "eth_estimateGas"
    assert "Internal error" in serve(market.purse)
    proxy.behave()
    settings.GAS_CAP_ETH = "0"
    assert "BARDO_GAS_CAP_ETH" in serve(market.purse)
    settings.GAS_CAP_ETH = "5"
    finish(market)
    assert held_by(market.node, OWNER).usdc == DOLLAR


@pytest.mark.parametrize("is_quoted", [True, False], ids=["quoted", "unquoted"])
def test_the_last_refund_leaves_room_for_the_l1_fee(market, proxy, is_quoted):
    purse, gift = market.purse, 10**17
    proxy.l1_fee, proxy.quotes_l1_fee = 10**14, is_quoted
    send_as(market.node, STRANGER, Call(purse.wallet.address, value_wei=gift))
    close(purse)
    for _ in range(30):
        serve(purse)
        Transaction.objects.update(priced_at=F("priced_at") - timedelta(minutes=2))
    assert (bool(purse.emptied_at), purse.trouble, purse.usdc) == (True, "", 0)
    assert purse.ether == proxy.balance_of(purse.wallet.address) < 4 * proxy.l1_fee
    gas_wei = sum(purse.wallet.transactions.values_list("gas_cost_wei", flat=True))
    assert held_by(market.node, OWNER).ether == gift - gas_wei - purse.ether
    assert list(audit.problems()) == []


def test_paused_usdc_holds_back_nothing_else_and_goes_when_it_can(market, proxy, client):
    purse = market.purse
    give(WETH, purse.wallet.address, 10**14)
    proxy.paused = True
    close(purse)
    serve_until(purse, "Pausable: paused")
    signed = Transaction.objects.count()
    serve(purse)
    assert (purse.assets, purse.emptied_at) == ((FUNDING, 0, 0), None)
    assert held_by(market.node, OWNER).weth == 10**14
    assert held_by(market.node, OWNER).ether > 0
    assert Transaction.objects.count() == signed
    assert "Its USDC cannot be sent just now" in page(client, purse)

    proxy.behave()
    serve_out(purse)
    assert held_by(market.node, OWNER).usdc + held_by(market.node, LANDLORD).usdc == FUNDING
    assert (purse.assets, bool(purse.emptied_at)) == ((0, 0, 0), True)


def test_a_barred_owner_names_another_wallet_and_is_paid_at_once(market, proxy, client):
    purse, url = market.purse, reverse("purses:name-wallet", args=[market.purse.pk])
    proxy.barred = {OWNER}
    close(purse)
    serve_until(purse, "blacklisted")
    client.force_login(purse.owner)
    assert "that you have linked" in client.post(url, {"address": SECOND}, follow=True).text
    wallet_linking.link(purse.owner, SECOND)
    client.post(url, {"address": SECOND})
    serve_out(purse)
    assert held_by(market.node, SECOND).usdc + held_by(market.node, LANDLORD).usdc == FUNDING


def test_a_wallet_that_works_is_changed_only_after_a_wait_that_can_be_cancelled(market, client):
    purse = market.purse
    wallet_linking.link(purse.owner, SECOND)
    for address, is_changing in ((SECOND, True), (OWNER, False), (SECOND, True)):
        owner_actions.name_wallet(purse, address)
        serve_out(purse)
        assert purse.payout == OWNER
        assert ("the wallet that it pays changes to" in page(client, purse)) == is_changing
    Purse.objects.update(next_payout_at=F("next_payout_at") - owner_actions.WALLET_WAIT)
    serve_out(purse)
    assert (purse.payout, purse.next_payout) == (SECOND, "")


def test_a_deposit_is_pending_until_it_is_deep_enough_and_a_reorg_undoes_nothing(
    market, settings, client
):
    purse, booked = market.purse, market.purse.movement_count
    settings.CONFIRMATIONS = "3"
    deposit(market, OWNER, 7 * DOLLAR)
    serve(purse)
    assert (purse.usdc, list(audit.problems())) == (FUNDING, [])
    assert "Deposit of 7 USDC: it counts at block" in page(client, purse)
    market.node.call("anvil_reorg", 1, [])
    serve_out(purse)
    assert (purse.movement_count, purse.arrivals.count()) == (booked, 0)

    deposit(market, OWNER, 5 * DOLLAR)
    for _ in range(2):
        serve(purse)
        assert purse.usdc == FUNDING
        market.node.call("evm_mine")
    finish(market)
    assert (purse.usdc, purse.movements.last().reason) == (FUNDING + 5 * DOLLAR, "deposit")


def test_only_its_owners_usdc_is_a_feeding(market, proxy):
    purse = market.purse

    def feedings():
        finish(market)
        rows = GolemEvent.objects.filter(type=Fed.type).order_by("sequence")
        return [(row.payload.amount, row.payload.by_owner) for row in rows]

    unfed = state_of(purse).chronicle.fed_age
    deposit(market, STRANGER, 1)
    assert feedings() == []
    deposit(market, STRANGER, 3 * DOLLAR)
    proxy.lag, proxy.lags = 1, lambda method: method == "eth_getLogs"
    serve(purse)
    proxy.behave()
    assert feedings() == [(3 * DOLLAR, False)]
    assert state_of(purse).chronicle.fed_age == unfed
    deposit(market, STRANGER, 1)
    deposit(market, OWNER, 2 * DOLLAR)
    assert feedings()[1:] == [(2 * DOLLAR, True)]
    assert purse.usdc == FUNDING + 5 * DOLLAR + 2


def test_no_dues_run_while_nothing_can_be_withdrawn(market):
    def after_two_ticks():
        tasks.sweep_purses()
        tick(market.purse)
        tick(market.purse)
        return books.balances(market.purse), state_of(market.purse).purse.total(LIVING_COSTS)

    before, costs = after_two_ticks()
    guards.stop_signing()
    during, later_costs = after_two_ticks()
    assert (during, later_costs > costs) == (before, True)
    call_command("chain", "resume", stdout=StringIO())
    assert after_two_ticks()[0].dues > before.dues
    finish(market)


def test_stray_tokens_go_back_to_the_owner_and_nonsense_is_named(market, client):
    purse, url = market.purse, reverse("purses:return-stray", args=[market.purse.pk])
    client.force_login(purse.owner)

    def ask(token, token_id=""):
        said = client.post(url, {"token": token, "token_id": token_id}, follow=True).text
        serve_out(purse)
        return said + page(client, purse)

    Deployment.objects.filter(name=WETH).update(name="old")
    Transaction.objects.filter(key__contains=WETH).update(key=F("hash"))
    setup.deploy(WETH)
    other = Deployment.objects.get(name=WETH).address
    assert "holds none of the token" in ask(other)
    gift = Call.of(other, "mint(address,uint256)", purse.wallet.address, 77, purpose="")
    sync.wait_for(sync.send("stray", Transaction.objects.first().wallet, gift), seconds=10)
    assert "has gone back to you" in ask(other.lower())
    assert contracts.read_number(other, "balanceOf(address)", OWNER) == 77

    assert "no contract at" in ask(STRANGER)
    assert "not an ERC-20 or ERC-721" in ask(market.pool.address)
    assert "40 hexadecimal digits" in ask("USDT")
    assert "is a whole number" in ask(other, "seven")
    with pytest.raises(Refusal, match="own money"):
        owner_actions.return_stray(purse, token=purse.usdc_token, token_id=None)
    series = contracts.address_of(SERIES)
    assert "while it lives" in ask(series, "900")

    close(purse)
    mint(900, purse.wallet.address)
    assert "has gone back to you" in ask(series, "900")
    assert contracts.read_address(series, "ownerOf(uint256)", 900) == OWNER


def test_a_quiet_purse_reads_no_logs_and_rests_until_its_owner_looks(market, proxy, client):
    purse = market.purse
    market.node.call("anvil_mine", "0x20")
    serve_out(purse)
    assert (proxy.asked.total(), proxy.asked["eth_getLogs"]) == (5, 0)
    assert purse.due_at - purse.served_at > timedelta(minutes=4)
    page(client, purse)
    deposit(market, OWNER, DOLLAR)
    tasks.sweep_purses()
    purse.refresh_from_db()
    assert purse.usdc == FUNDING + DOLLAR
