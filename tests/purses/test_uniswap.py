"""A purse on a chain that is not the portal's own: swaps, faults, guards and getting out."""

import json
from contextlib import suppress
from datetime import timedelta
from io import StringIO
from itertools import count
from threading import Event
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.urls import reverse
from eth_abi import decode

from apps.bazaar.golems import dealings
from apps.chain import addresses, clock, contracts, guards, purse_switch, setup
from apps.chain.models import QUOTER, ROUTER, USDC, WETH, Transaction
from apps.chain.rpc import node, transport
from apps.common.errors import Refusal
from apps.golems import hatching, inbox, stored_records
from apps.golems.mind import Config
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.records import Trade
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Golem, Intent, Mind
from apps.market.models import WorldClock
from apps.operations.personal_data import account_deletion
from apps.purses import audit, books, owner_actions, reconciling
from apps.purses.models import Purse
from tests.fixtures.kubo import pins  # noqa: F401
from tests.fixtures.provider import provider, refusal
from tests.fixtures.world import fail_intents
from tests.purses.conftest import FUNDING, finish, push, tick
from tests.purses.helpers import (
    LANDLORD,
    OWNER,
    assert_agrees,
    decide_to_buy,
    decide_to_sell,
    give,
    held_by,
    open_purse,
    serve,
    serve_out,
    state_of,
)

STAKE = 200 * DOLLAR


def allowance(market):
    parties = market.purse.wallet.address, addresses.of(ROUTER)
    return contracts.read_number(market.pool.usdc, "allowance(address,address)", *parties)


def swaps():
    return Transaction.objects.filter(key__contains=":swap:")


def the_trade(market, intent):
    return stored_records.one(market.purse.golem_id, Trade, intent.payload["trade_id"])


def answer(intent):
    return intent.golem.inbox.get(data__key=intent.key).letter


def sign_and_hold(market):
    """Leaves the swap waiting in the node's pool."""
    market.node.call("evm_setAutomine", False)
    for _ in range(5):
        serve(market.purse)
        if swaps().exists():
            return swaps().get()
        market.node.call("evm_mine")
    raise AssertionError(market.purse.trouble)


def mine_again(market):
    market.node.call("evm_mine")
    market.node.call("evm_setAutomine", True)


def grow_stuck():
    Transaction.objects.update(priced_at=F("priced_at") - timedelta(minutes=2))


def test_a_swap_has_a_bound_a_deadline_and_an_exact_allowance(market):
    intent, began = decide_to_buy(market.purse), clock.now()
    quote = market.pool.quote(market.pool.usdc, STAKE)
    act = sign_and_hold(market)
    assert allowance(market) == STAKE
    terms = decode(["address", "address", "uint24", "address", *["uint256"] * 4], act.data[4:])
    assert began + 300 <= terms[4] <= clock.now() + 300
    assert terms[5:7] == (STAKE, quote * 995 // 1000)
    mine_again(market)
    finish(market)
    trade = the_trade(market, intent)
    assert (trade.shadow, trade.wei, allowance(market)) == (False, quote, 0)

    decide_to_sell(market.purse)
    finish(market)
    assert (the_trade(market, intent).exit_reason, market.purse.weth) == ("I may", 0)


def test_a_sale_waits_for_a_low_pool_and_goes_at_once_at_a_high_one(market):
    bought = decide_to_buy(market.purse)
    finish(market)
    push(market.node, market.pool, market.price * 0.98)
    refused = decide_to_sell(market.purse)
    assert "Its sale of ETH waits. The pool prices" in serve(market.purse)
    assert market.purse.due_at - market.purse.served_at < timedelta(minutes=1)
    Intent.objects.update(created_at=F("created_at") - timedelta(minutes=10))
    finish(market)
    assert "over 1% from the feed" in answer(refused).reason
    assert (swaps().count(), the_trade(market, bought).closed_at) == (1, None)
    push(market.node, market.pool, market.price * 1.03)
    tick(market.purse)
    finish(market)
    assert the_trade(market, bought).pnl > 0.02 * STAKE


@pytest.mark.parametrize("drift", [0.98, 1.02])
def test_a_buy_is_refused_at_a_pool_far_from_the_feed(market, drift):
    push(market.node, market.pool, market.price * drift)
    refused = decide_to_buy(market.purse)
    finish(market)
    assert "over 1% from the feed" in answer(refused).reason


@pytest.mark.parametrize(
    ("letter", "reason"),
    [
        (letters.Pause(), "paused"),
        (letters.Reconfigure(config=Config(safety={"max_position_bps": 500})), "position limit"),
    ],
    ids=["paused", "tightened"],
)
def test_the_cage_is_asked_again_at_signing(market, letter, reason):
    intent = decide_to_buy(market.purse)
    market.node.call("evm_setAutomine", False)
    while not allowance(market):
        serve(market.purse)
        market.node.call("evm_mine")
    inbox.post(market.purse.golem_id, letter)
    mine_again(market)
    finish(market)
    assert reason in answer(intent).reason
    assert (swaps().exists(), allowance(market), the_trade(market, intent).shadow) == (
        False,
        0,
        True,
    )


def test_a_swap_that_is_run_in_front_of_reverts_and_costs_only_gas(market):
    intent = decide_to_buy(market.purse)
    act = sign_and_hold(market)
    push(market.node, market.pool, market.price * 1.008, tip=3 * 10**9)  # so it goes first
    mine_again(market)
    finish(market)
    act.refresh_from_db()
    assert (act.state, answer(intent).kind, allowance(market)) == ("reverted", "act_failed", 0)
    assert market.purse.movements.get(transaction=act).gas_wei == act.gas_cost_wei > 0
    assert (market.purse.usdc, the_trade(market, intent).shadow) == (FUNDING, True)


def test_a_swap_stuck_behind_a_leap_in_the_base_fee_is_replaced_and_booked_once(market):
    intent = decide_to_buy(market.purse)
    act = sign_and_hold(market)
    market.node.call("anvil_dropAllTransactions")
    market.node.call("anvil_setNextBlockBaseFeePerGas", hex(10 * 10**9))
    mine_again(market)
    assert "base fee" in serve(market.purse)
    tick(market.purse)
    assert the_trade(market, intent).shadow
    grow_stuck()
    finish(market)
    assert (act.signings.count(), the_trade(market, intent).shadow) == (2, False)
    assert market.purse.movements.filter(reason="swap").count() == 1
    assert market.purse.movements.filter(reason="top_up").count() == 2


@pytest.mark.parametrize("drift", [1.002, 1.02], ids=["mined anew", "reverts"])
def test_a_reorged_swap_is_booked_as_it_finally_came_out(market, drift):
    intent = decide_to_buy(market.purse)
    finish(market)
    first = market.purse.weth
    market.node.call("anvil_reorg", 1, [])
    push(market.node, market.pool, market.price * drift)
    finish(market)
    trade, held = the_trade(market, intent), market.purse.weth
    if drift < 1.005:
        assert (trade.shadow, trade.wei) == (False, held)
        assert 0 < held < first
    else:
        assert (trade.shadow, held, market.purse.usdc) == (True, 0, FUNDING)


def test_unannounced_weth_is_sold_and_a_reorged_deposit_is_taken_back(market):
    give(WETH, market.purse.wallet.address, 10**17)
    finish(market)
    finish(market)
    assert (market.purse.weth, state_of(market.purse).count("trades")) == (0, 0)
    assert market.purse.usdc - FUNDING == pytest.approx(market.price * DOLLAR / 10, rel=0.001)

    gift = {
        "from": min(guards.DEVELOPMENT_ADDRESSES),
        "to": market.purse.wallet.address,
        "value": 77,
    }
    market.node.w3.eth.wait_for_transaction_receipt(market.node.w3.eth.send_transaction(gift))
    finish(market)
    market.node.call("anvil_reorg", 1, [])
    finish(market)
    last_two = market.purse.movements.order_by("-number").values_list("reason", "ether")[:2]
    assert list(last_two) == [("undone", -77), ("deposit", 77)]


def narrow_logs(seen):
    def rule(request, answer):
        if request["method"] == "eth_getLogs":
            query = request["params"][0]
            if int(query["toBlock"], 16) - int(query["fromBlock"], 16) >= 2:
                seen.set()
                return 200, refusal(request, "block range is too wide")
        return 200, answer

    return rule


def rate_limited(seen):
    asked = count(1)

    def rule(request, answer):
        # A stride that drifts, so that the refusal lands on a different request each time.
        if (number := next(asked)) ** 0.5 % 1 or number < 9:
            return 200, answer
        seen.set()
        return (429, {}) if number % 2 else (200, refusal(request, "rate limit exceeded"))

    return rule


def silent_after_accepting(seen):
    def rule(request, answer):
        is_swap = request["method"] == "eth_sendRawTransaction" and len(request["params"][0]) > 700
        if is_swap and not seen.is_set():
            seen.set()
            Event().wait(node.TIMEOUT_SECONDS + 0.3)
        return 200, answer

    return rule


@pytest.mark.parametrize("fault", [narrow_logs, rate_limited, silent_after_accepting])
def test_a_difficult_node_delays_a_swap_and_changes_nothing(market, settings, monkeypatch, fault):
    intent, seen = decide_to_buy(market.purse), Event()
    market.node.call("anvil_mine", "0x8")
    with monkeypatch.context() as patch, provider(market.node.url) as proxy:
        settings.RPC_URL, proxy.tamper = proxy.url, fault(seen)
        patch.setattr(transport, "RETRY_PAUSES", (0.01,))
        patch.setattr(node, "TIMEOUT_SECONDS", 1)
        serve_out(market.purse)
    settings.RPC_URL = market.node.url
    finish(market)
    assert seen.is_set()
    assert (answer(intent).kind, swaps().get().signings.count()) == ("acted", 1)
    assert (market.purse.usdc, the_trade(market, intent).shadow) == (FUNDING - STAKE, False)


def test_stopping_holds_every_signature_and_loses_no_work(market):
    decide_to_buy(market.purse)
    owner_actions.withdraw(market.purse, amount=DOLLAR, ticket=uuid4())
    signed = Transaction.objects.count()
    call_command("chain", "stop", stdout=StringIO())
    assert serve(market.purse) == "the operator has stopped all signing"
    assert Transaction.objects.count() == signed
    call_command("chain", "resume", stdout=StringIO())
    finish(market)
    assert market.purse.usdc == FUNDING - STAKE - DOLLAR


@pytest.mark.parametrize(
    ("clock_is", "objection"),
    [({"market": "demo"}, "not on live prices"), ({"speed": 60}, "speed 60, and not 1")],
    ids=["replayed", "fast"],
)
def test_no_real_money_is_staked_on_another_clock_but_it_can_leave(market, clock_is, objection):
    intent = decide_to_buy(market.purse)
    WorldClock.objects.update(**clock_is)
    for refused in (
        purse_switch.enable,
        setup.prepare_chain,
        lambda: open_purse(market.purse.owner),
    ):
        with pytest.raises(Refusal, match=objection):
            refused()
    owner_actions.withdraw(market.purse, amount=DOLLAR, ticket=uuid4())
    serve_out(market.purse)
    assert objection in answer(intent).reason
    assert held_by(market.node, OWNER).usdc == DOLLAR


def test_a_development_key_and_another_chain_are_refused(market, settings):
    assert set(market.node.w3.eth.accounts) >= guards.DEVELOPMENT_ADDRESSES
    with pytest.raises(Refusal, match="has a development key"):
        owner_actions.check_funding(min(guards.DEVELOPMENT_ADDRESSES))
    market.node.call("anvil_setChainId", 5)
    try:
        with pytest.raises(Refusal, match="answers as chain 5, and this home is on 31337"):
            owner_actions.check_funding(OWNER)
        assert "answers as chain 5" in serve(market.purse)
    finally:
        market.node.call("anvil_setChainId", 31337)
    settings.DUES_ADDRESS = min(guards.DEVELOPMENT_ADDRESSES).lower()
    with pytest.raises(Refusal, match="has a development key"):
        purse_switch.enable()


def test_deleting_the_account_returns_everything_and_whatever_comes_later(market):
    purse = market.purse
    decide_to_buy(purse)
    finish(market)
    position = purse.weth
    account_deletion.depart(purse.owner)
    tick(purse)
    fail_intents(["mint"])
    dealings.sweep()
    account_deletion.sweep()
    assert Mind.objects.exists()
    serve_out(purse)
    assert_agrees(market.node, purse)
    assert state_of(purse).cause == "retired"
    account_deletion.sweep()
    assert not Mind.objects.exists()

    give(USDC, purse.wallet.address, 50 * DOLLAR)
    serve_out(purse)
    returned, dues = held_by(market.node, OWNER), held_by(market.node, LANDLORD).usdc
    assert (returned.usdc + dues, returned.weth) == (FUNDING - STAKE + 50 * DOLLAR, position)
    assert 0 < dues < 20 * DOLLAR
    assert purse.assets == (0, 0, 0)
    assert list(audit.problems()) == []


def test_everything_can_be_withdrawn_with_no_heartbeat_and_an_heir_starts_on_paper(market):
    purse = market.purse
    owner_actions.close(purse)
    serve_out(purse)
    assert purse.usdc == 0
    assert held_by(market.node, OWNER).usdc > FUNDING - 5 * DOLLAR
    tick(purse)
    assert_agrees(market.node, purse)
    assert (state_of(purse).cause, books.balances(purse)) == ("retired", (0, 0))
    parent = Golem.objects.get(pk=purse.golem_id)
    heir = hatching.hatch(name="Heir", owner=purse.owner, config=Config(), parent=parent)
    assert (heir.vitals.on_chain, heir.wallet.is_purse) == (False, False)


def test_a_cancelled_hatching_is_refunded_but_dust_buys_no_gas(market):
    for dollars in (0.01, 20):
        purse = open_purse(market.purse.owner)
        give(USDC, purse.wallet.address, int(dollars * DOLLAR))
        owner_actions.close(purse)
        if dollars < 1:
            assert "would not pay for the gas" in serve(purse)
            assert not reconciling.transactions_of(purse).exists()
        else:
            serve_out(purse)
    returned, dues = (held_by(market.node, each).usdc for each in (OWNER, LANDLORD))
    assert (returned + dues, purse.usdc, purse.golem) == (20 * DOLLAR, 0, None)
    assert returned > dues > 0


def test_the_audit_finds_books_that_have_drifted(market):
    Purse.objects.update(usdc=FUNDING + 1)
    places = [problem.partition(f"and {FUNDING} ")[2] for problem in audit.problems()]
    assert places == ["by its movements", "in its Golem's ledger", "on the chain"]


def check():
    out = StringIO()
    with suppress(CommandError):
        call_command("chain", "check", "--json", stdout=out)
    return {each["name"]: each for each in json.loads(out.getvalue())["checks"] if not each["ok"]}


def test_check_fails_where_tokens_would_be_pinned_nowhere(market):
    assert "set BARDO_IPFS_API" in check()["pinning"]["detail"]


def test_check_names_each_thing_that_is_wrong(market, settings, pins):  # noqa: F811
    assert check() == {}
    push(market.node, market.pool, market.price * 1.1)
    settings.UNISWAP_ROUTER = addresses.of(QUOTER)
    settings.DUES_ADDRESS = ""
    assert check().keys() == {"pool", "router", "dues"}
    settings.USDC_ADDRESS, settings.WETH_ADDRESS = settings.WETH_ADDRESS, OWNER
    found = check()
    assert "has 18 decimals, and should have 6" in found["usdc"]["detail"]
    assert "no contract at" in found["weth"]["detail"]


def test_its_pages_say_usdc_and_never_paper(market, client):
    purse = market.purse
    client.force_login(purse.owner)
    page = client.get(purse.get_absolute_url()).text
    for statement_ in ("minimum is $25", "holds the keys", "are unaudited", "can lose all of it"):
        assert statement_ in page
    assert "practice" not in page.partition("<main")[2].partition("</main")[0].lower()
    for name in (
        "hearth:index",
        "vault:index",
        "vault:trades",
        "care:index",
        "care:retire",
        "mortality:index",
        "privacy:index",
    ):
        text = client.get(reverse(name, args=[purse.golem_id])).text
        assert "paper" not in text.partition("<main")[2].partition("</footer")[0].lower(), name
    fed = client.post(reverse("care:feed", args=[purse.golem_id]), {"amount": 5}, follow=True)
    assert "only USDC can feed it" in fed.text

    def withdraw(amount, ticket):
        fields = {"amount": amount, "ticket": ticket}
        return client.post(reverse("purses:withdraw", args=[purse.pk]), fields, follow=True).text

    assert "To take more, withdraw everything" in withdraw("2,000", uuid4())
    assert "greater than or equal to 0.01" in withdraw("-1", uuid4())
    for ticket in [uuid4()] * 2:
        assert "$12.50 is on its way to you" in withdraw("12,50", ticket)
    assert purse.withdrawals.count() == 1
