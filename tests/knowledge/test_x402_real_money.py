"""The market on a node at BARDO_RPC_URL, which has every guard and mines when it pleases."""

import pytest
from eth_account import Account

from apps.chain import setup, sync, usdc
from apps.chain.models import USDC, Chain
from apps.collectors import linking
from apps.common.errors import Refusal
from apps.knowledge import audit, counter, listings
from apps.knowledge.models import Payment
from apps.market.models import WorldClock
from tests.chain.helpers import ALICE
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
        linking.link(seller, address)

    def offer(pay_to=ALICE):
        return listings.offer(entry, price=PRICE, pay_to=pay_to)

    with pytest.raises(Refusal, match="has no USDC"):
        offer()
    setup.deploy(USDC)
    account = funded()
    linking.link(buyer, account.address)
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

    monkeypatch.setattr(counter, "PATIENCE_SECONDS", 0)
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
