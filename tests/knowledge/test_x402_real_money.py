"""The market on a node at BARDO_RPC_URL, which has every guard and mines when it pleases."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from eth_account import Account

from apps.bazaar.collectors import wallet_linking
from apps.chain import setup, sync, usdc
from apps.chain.models import USDC, Chain, Transaction
from apps.chain.sending import dispatch
from apps.common.errors import Refusal
from apps.knowledge import audit, listings, paywall, tills
from apps.knowledge.models import Payment
from apps.market.models import WorldClock
from tests.chain.helpers import ALICE, BOB
from tests.fixtures.knowledge import (
    PRICE,
    funded,
    leaks,
    member,
    payment_for,
    present,
    signed_in,
    stock_a_library,
    sweep,
)

ANVILS_FIRST_KEY = "0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"


def test_real_money_is_guarded_and_a_slow_chain_is_waited_for(public_chain, settings, monkeypatch):
    seller, buyer = stock_a_library(), member("buyer")
    entry, known = seller.library.first(), Account.from_key(ANVILS_FIRST_KEY)
    for address in (ALICE, known.address):
        wallet_linking.link(seller, address)

    def offer(pay_to=ALICE):
        return listings.offer(entry, price=PRICE, pay_to=pay_to)

    with pytest.raises(Refusal, match="has no USDC"):
        offer()
    setup.deploy(USDC)
    account = funded()
    wallet_linking.link(buyer, account.address)
    settings.USDC_ADDRESS = usdc.address()
    with pytest.raises(Refusal, match="not on live prices"):
        offer()
    WorldClock.objects.update(market="live", speed=1)
    with pytest.raises(Refusal, match="development key"):
        offer(known.address)
    listing = offer()
    header = payment_for(listing, account)

    def why_not(header=header):
        response = present(listing, header)
        assert response.status_code == 503
        return response.json()["message"]

    assert "development key" in why_not(payment_for(listing, known))
    WorldClock.objects.update(speed=60)
    assert "speed 60" in why_not()
    WorldClock.objects.update(speed=1)
    Chain.objects.update(chain_id=1)
    assert "answers as chain 31337" in why_not()
    Chain.objects.update(chain_id=31337)
    page = signed_in(buyer).get(listing.get_absolute_url()).text
    assert "Prices are in real USDC" in page
    assert not Payment.objects.exists()

    monkeypatch.setattr(paywall, "PATIENCE_SECONDS", 0)
    public_chain.call("evm_setAutomine", False)
    waiting = present(listing, header)
    assert (waiting.status_code, waiting.json()["error"]) == (402, "settlement_pending")
    assert leaks(waiting, listing) == []
    for _ in range(3):
        sweep()
        public_chain.call("evm_mine")
    assert buyer.library.count() == 1
    assert usdc.balance_of(ALICE) == PRICE

    public_chain.call("anvil_reorg", 3, [])
    for _ in range(2):
        sync.sync()
        public_chain.call("evm_mine")
    assert (usdc.balance_of(account.address), usdc.balance_of(ALICE)) == (3 * PRICE, PRICE)
    assert list(audit.problems()) == []

    public_chain.kill()
    assert "node at 127.0.0.1" in why_not(None)


@pytest.fixture
def listing(proxy, settings):
    seller = stock_a_library()
    wallet_linking.link(seller, ALICE)
    setup.deploy(USDC)
    proxy.usdc = usdc.address()
    WorldClock.objects.update(market="live", speed=1)
    return listings.offer(seller.library.first(), price=PRICE, pay_to=ALICE)


def test_an_entry_is_handed_over_only_at_depth_whatever_the_provider_does(
    public_chain, proxy, listing, settings, monkeypatch
):
    account = funded()
    monkeypatch.setattr(paywall, "PATIENCE_SECONDS", 0)
    settings.CONFIRMATIONS = "3"
    header = payment_for(listing, account)
    proxy.errs = lambda method: method == "eth_call"
    assert present(listing, header).status_code == 503
    proxy.behave()
    proxy.preconfirms, proxy.most_blocks, proxy.l1_fee = "0x" + "0" * 64, 2, 10**12
    assert present(listing, header).status_code == 402
    for _ in range(5):
        sweep()
    waiting = present(listing, payment_for(listing, account))
    assert "is mined, and waits to be confirmed" in waiting.json()["message"]
    assert (leaks(waiting, listing), usdc.balance_of(listing.till.address)) == ([], PRICE)

    public_chain.call("anvil_mine", "0x2")
    proxy.paused = True
    sweep()
    assert (Payment.objects.paid().count(), usdc.balance_of(ALICE)) == (1, 0)
    proxy.behave()
    with pytest.raises(Refusal, match="a sale is passing through"):
        tills.return_stray(listing.till.address, token=usdc.address(), to=BOB)
    for _ in range(5):
        sweep()
    assert present(listing, payment_for(listing, account)).status_code == 200
    assert (usdc.balance_of(account.address), usdc.balance_of(ALICE)) == (3 * PRICE, PRICE)
    assert list(audit.problems()) == []


def test_cheap_sales_stop_before_they_spend_the_gas_that_refunds_need(listing, settings):
    header = payment_for(listing, funded())
    spent = sum(Transaction.objects.values_list("gas_cost_wei", flat=True))
    settings.GAS_CAP_ETH = f"{2 * spent}e-18"
    refused = present(listing, header)
    assert (refused.status_code, Payment.objects.count()) == (503, 0)
    assert "spent today's gas" in refused.json()["message"]


def test_the_operator_returns_what_was_sent_to_a_till_by_mistake(public_chain, listing):
    till = listing.till.address
    dispatch.deliver(usdc.faucet(key="mistake", to=till, amount=77))
    public_chain.call("evm_mine")
    call_command("till", till, "--token", usdc.address(), "--to", BOB, stdout=StringIO())
    call_command("till", till, "--to", BOB, stdout=StringIO())
    assert (usdc.balance_of(BOB), public_chain.w3.eth.get_balance(till)) == (77, 0)
    with pytest.raises(CommandError, match="is not a till"):
        call_command("till", Chain.current().operator.address, "--to", BOB)
