"""What our own Bazaar adds, and the rows that follow it."""

import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from web3.exceptions import ContractLogicError

from apps.chain import audit as chain_audit
from apps.chain import browser_wallets, sync
from apps.chain.calls import Call
from apps.chain.fields import WeiField
from apps.chain.rpc import endpoint
from apps.chain.sending import treasury
from apps.chain.wallets import create_wallet
from apps.common.errors import Refusal
from apps.market.models import WorldClock
from apps.nfts import sales
from apps.nfts.sales import BazaarAccount, MarketEvent, Payment, Standing, audit
from tests.nfts.sales.market import DAWN, ETH, HOUR, REENTER, REVERT

CENT = ETH // 100


def problems():
    return [*chain_audit.problems(), *audit.problems()]


def test_every_payment_is_a_row_and_royalties_follow_their_heir(market):
    artist, ann, bob, heir = market.artist, market.ann, market.bob, market.cat
    market.do(ann, sales.offer, ETH)
    market.do(artist, sales.accept_offer, ETH)
    ids = list(MarketEvent.objects.values_list("pk", flat=True))
    assert market.do(artist, sales.pass_royalties, heir).royalty_receiver == heir
    market.do(ann, sales.set_price, 20 * ETH)
    market.do(bob, sales.buy, 20 * ETH)
    assert list(Payment.objects.values_list("reason", "receiver", "amount_wei")) == [
        ("fee", market.beneficiary, 18 * CENT),
        ("proceeds", artist, 85 * CENT),
        ("royalty", heir, 2 * ETH),
        ("fee", market.beneficiary, 60 * CENT),
        ("proceeds", ann, 18 * ETH),
    ]
    sale = MarketEvent.objects.last()
    assert (sale.actor, sale.counterparty, sale.at) == (bob, ann, DAWN)
    assert (sale.amount_wei, sale.royalty_wei, sale.proceeds_wei) == (20 * ETH, 2 * ETH, 18 * ETH)
    assert list(MarketEvent.objects.values_list("pk", flat=True))[: len(ids)] == ids


def test_a_wallet_that_never_takes_ether_sends_its_refund_elsewhere(market):
    awkward, relay = market.awkward.address, market.through_awkward
    market.tell(market.awkward, "behave", REVERT, b"")
    market.do(awkward, sales.offer, ETH, relay=relay)
    market.do(market.ann, sales.offer, 2 * ETH)
    assert (sales.trader(awkward).owed_wei, Payment.objects.get().kept) == (103 * CENT, True)
    assert problems() == []
    [before] = market.balances(market.cat)
    call = Call.of(market.bazaar, "withdrawPaymentsTo(address)", market.cat, purpose="")
    market.must(market.bob, call)
    assert market.balances(market.cat) == [before]
    market.must(*relay(call))
    assert market.balances(market.cat) == [before + 103 * CENT]
    sync.sync()
    with pytest.raises(Refusal, match="owes you nothing"):
        sales.withdraw_refund(sales.trader(awkward))


def test_a_payee_cannot_come_back_in_while_it_is_paid(market):
    awkward = market.awkward.address
    again = Call.of(market.bazaar, "withdrawPayments(address)", market.cat, purpose="")
    market.tell(market.awkward, "behave", REENTER, again.data)
    market.do(awkward, sales.offer, ETH, relay=market.through_awkward)
    market.do(market.ann, sales.offer, 2 * ETH)
    [withdrawal] = sales.withdraw_refund(sales.trader(awkward))
    assert not market.send(market.bob, withdrawal)["status"]


def test_nothing_that_a_stranger_sends_stops_the_index(market):
    ann = market.ann
    market.do(ann, sales.comment, "<b>é</b>\0\ud800")
    [call] = market.calls(ann, sales.comment, "@@")
    market.must(ann, call._replace(data=call.data.replace("4040" + "0" * 60, "fffe" + "0" * 60)))
    for origin, token_id in [(ann, 1), (market.series, 77), (market.series, 2**256 - 1)]:
        signature = "comment(address,uint256,string)"
        market.must(ann, Call.of(market.bazaar, signature, origin, token_id, "x", purpose=""))

    def schedule_for_never(by, token):
        far = by._replace(now=2**256 - 2)
        return sales.start_scheduled_auction(far, token, 0, HOUR, 2**256 - 1)

    assert market.do(market.artist, schedule_for_never).stage(DAWN) == "scheduled"
    texts = MarketEvent.objects.filter(kind="commented").values_list("text", flat=True)
    assert list(texts) == ["<b>é</b>\ufffd?", "\ufffd\ufffd"]
    assert problems() == []
    with pytest.raises(Refusal, match="1,000 bytes, and this has 1,002"):
        market.calls(ann, sales.comment, "é" * 501)


def test_the_audit_names_each_row_and_wei_that_is_amiss(market, undone):
    market.do(market.artist, sales.start_reserve_auction, ETH, HOUR)
    market.do(market.ann, sales.bid, ETH)
    market.do(market.bob, sales.bid, 2 * ETH)
    for damage, words in [
        (lambda: Standing.objects.filter(pk=1).update(bid_wei=5), "token 1 has bid_wei"),
        (lambda: MarketEvent.objects.last().delete(), "market event .* not in the index"),
        (lambda: Payment.objects.update(receiver=market.cat), "payment .* has receiver"),
        (lambda: BazaarAccount.objects.update(owed_wei=1), "account .* has owed_wei 0"),
    ]:
        with undone():
            damage()
            [problem] = audit.row_problems()
            assert re.search(words, problem)
    market.node.call("anvil_setBalance", market.bazaar, hex(206 * CENT - 1))
    assert problems() == ["the Bazaar holds 2.059999999999999999 ETH, and owes 2.06 ETH"]


def test_what_the_portal_sends_is_tried_at_world_time_though_no_block_was_mined(market):
    wallet = create_wallet()
    # Beforehand, as funding each call would itself mine a block.
    sales.deliver(treasury.grant(key="grant", to=wallet.address, amount_wei=2 * ETH))

    def send(act, *arguments):
        calls = market.calls(wallet.address, act, *arguments)
        return sales.send(key=act.__name__, wallet=wallet, calls=calls)

    market.do(market.artist, sales.start_scheduled_auction, 0, HOUR, DAWN + HOUR)
    WorldClock.objects.update(now=DAWN + HOUR)
    assert sales.deliver(send(sales.bid, ETH)).trouble == ""
    WorldClock.objects.update(now=DAWN + 2 * HOUR)
    assert sales.deliver(send(sales.settle)).trouble == ""
    assert (sales.standing_of(1).holder, MarketEvent.objects.last().at) == (
        wallet.address,
        DAWN + 2 * HOUR,
    )


def test_a_browsers_wallet_is_shown_the_world_time_before_it_tries_a_call(market):
    market.do(market.artist, sales.start_reserve_auction, ETH, HOUR)
    market.do(market.ann, sales.bid, ETH)
    WorldClock.objects.update(now=DAWN + HOUR)
    [call] = market.calls(market.ann, sales.settle)
    with pytest.raises(ContractLogicError):
        market.w3.eth.call(call.for_wallet(market.ann), "latest")
    head = market.w3.eth.block_number
    browser_wallets.show_time()
    browser_wallets.show_time()
    assert market.w3.eth.block_number == head + 1
    market.w3.eth.call(call.for_wallet(market.ann), "latest")
    sync.sync()
    market.node.call("anvil_setBalance", market.ann, hex(50 * ETH))
    assert browser_wallets.balance_of(market.ann) == 50 * ETH
    network = browser_wallets.network()
    assert (network["rpcUrls"], network["chainId"]) == (
        [endpoint.published_url()],
        hex(market.w3.eth.chain_id),
    )


@given(st.lists(st.integers(0, 2**256 - 1)))
def test_amounts_are_stored_exactly_and_in_order(amounts):
    field = WeiField()
    assert list(map(field.to_python, sorted(map(field.get_prep_value, amounts)))) == sorted(amounts)


def test_pages_can_use_the_bazaar_without_loading_web3():
    modules = "apps.nfts.sales, apps.nfts.ratings, apps.chain.sending.treasury"
    modules += ", apps.chain.browser_wallets"
    script = (
        f"import django, sys; django.setup(); import {modules}; assert 'web3' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
