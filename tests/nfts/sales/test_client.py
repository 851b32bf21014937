"""One client, and the same expectations, against our Bazaar and against SuperRare's bytecode."""

from contextlib import contextmanager

import pytest

from apps.chain import contracts
from apps.chain.calls import Call
from apps.chain.models import BAZAAR, ZERO_ADDRESS
from apps.common.errors import Refusal
from apps.nfts import sales
from apps.nfts.sales import MarketEvent, Standing
from tests.nfts.sales.market import ACCEPT, BURN_GAS, DAWN, ETH, HOUR, REVERT

pytestmark = pytest.mark.parametrize("_market", ["ours", "superrare"], indirect=True)

CENT = ETH // 100


@contextmanager
def gains(market, expected):
    before = market.balances(*expected)
    yield
    after = market.balances(*expected)
    assert [new - old for old, new in zip(before, after, strict=True)] == list(expected.values())


def history(token=1):
    return [event.kind for event in MarketEvent.objects.filter(token=token)][1:]


def both_refuse(market, who, words, act, *arguments, believing=None, at=None):
    """The client refuses; and the contract reverts what a client `believing` otherwise sends."""
    with pytest.raises(Refusal, match=words):
        market.calls(who, act, *arguments)
    standing, trader = sales.standing_of(1), sales.trader(who)
    vars(standing).update(believing or {})
    calls = act(trader._replace(now=at or trader.now, approved=True), standing, *arguments)
    assert not market.send(who, calls[-1])["status"]


def test_a_first_sale_pays_commission_and_a_resale_the_royalty(market):
    artist, ann, bob, house = market.artist, market.ann, market.bob, market.beneficiary
    assert len(market.calls(artist, sales.set_price, ETH)) == 2
    assert market.do(artist, sales.set_price, ETH).stage(DAWN) == "priced"
    assert len(market.calls(artist, sales.set_price, ETH, token=2)) == 1
    both_refuse(market, ann, "price is now 1 ETH", sales.buy, CENT, believing={"price_wei": CENT})
    with gains(market, {ann: -103 * CENT, artist: 85 * CENT, house: 18 * CENT}):
        sold = market.do(ann, sales.buy, ETH)
    assert (sold.holder, sold.last_sale_wei, sold.stage(DAWN)) == (ann, ETH, "held")

    market.do(ann, sales.set_price, 20 * ETH, {ann: 75, market.cat: 25})
    shares = {artist: 2 * ETH, ann: 1350 * CENT, market.cat: 450 * CENT, house: 60 * CENT}
    with gains(market, shares | {market.bazaar: 0}):
        market.do(bob, sales.buy, 20 * ETH)
    assert history() == ["priced", "bought", "priced", "bought"]


def test_an_offer_is_beaten_by_a_tenth_and_refunded_with_its_fee(market):
    artist, ann, bob = market.artist, market.ann, market.bob
    both_refuse(market, artist, "yours already", sales.offer, ETH, believing={"seller": bob})
    least = market.do(ann, sales.offer, ETH + 9).least_offer_wei
    assert least == 110 * CENT + 9
    words = "at least 1.100000000000000009 ETH"
    both_refuse(market, bob, words, sales.offer, least - 1, believing={"offer_wei": None})
    with gains(market, {ann: 103 * CENT + 9}):
        market.do(bob, sales.offer, least)
    assert MarketEvent.objects.last().counterparty == ann

    market.do(artist, sales.set_price, 5 * ETH)
    both_refuse(market, artist, "is now", sales.accept_offer, ETH, believing={"offer_wei": ETH})
    both_refuse(market, ann, "not yours", sales.accept_offer, least, believing={"seller": ann})
    assert market.do(artist, sales.accept_offer, least).holder == bob
    assert market.do(bob, sales.transfer, artist).price_wei is None
    assert history() == ["offered", "offered", "priced", "offer_accepted", "transferred"]


def test_an_offer_is_locked_for_five_minutes_and_outlives_a_burn(market):
    ann, bob = market.ann, market.bob
    market.do(ann, sales.offer, ETH)
    assert market.do(market.artist, sales.burn).stage(DAWN) == "burned"
    both_refuse(market, bob, "burned", sales.offer, 2 * ETH, believing={"holder": ann})
    market.wait(300)
    both_refuse(market, ann, "5 minutes", sales.cancel_offer, at=DAWN + 301)
    market.wait(1)
    both_refuse(market, bob, "no offer", sales.cancel_offer, believing={"offerer": bob})
    with gains(market, {ann: 103 * CENT}):
        assert market.do(ann, sales.cancel_offer).offer_wei is None
    burn = MarketEvent.objects.get(kind="burned")
    assert market.w3.eth.get_transaction(burn.transaction_hash)["from"] == market.artist


def test_buying_refunds_the_buyers_own_offer_and_leaves_anothers(market):
    artist, ann, bob = market.artist, market.ann, market.bob
    market.do(ann, sales.offer, ETH)
    market.do(artist, sales.set_price, 2 * ETH)
    assert market.do(bob, sales.buy, 2 * ETH).offerer == ann
    market.do(bob, sales.set_price, 3 * ETH)
    with gains(market, {ann: -206 * CENT}):
        assert market.do(ann, sales.buy, 3 * ETH).offer_wei is None


def test_a_reserve_auction_runs_from_its_first_bid(market):
    artist, ann, bob = market.artist, market.ann, market.bob
    waiting = market.do(artist, sales.start_reserve_auction, ETH, HOUR)
    assert (waiting.stage(DAWN), waiting.holder, waiting.ends_at) == ("reserve", artist, None)
    both_refuse(market, ann, "at least 1 ETH", sales.bid, ETH - 1, believing={"reserve_wei": 1})
    both_refuse(market, artist, "your own", sales.bid, ETH, believing={"seller": bob})
    both_refuse(market, bob, "not ended", sales.settle, believing={"starts_at": 1, "ends_at": 2})
    market.wait(9 * HOUR)
    running = market.do(ann, sales.bid, ETH)
    assert (running.holder, running.seller) == (market.bazaar, artist)
    assert running.ends_at == DAWN + 10 * HOUR
    both_refuse(market, artist, "started", sales.cancel_auction, at=DAWN)
    both_refuse(market, bob, "1.1 ETH", sales.bid, 110 * CENT - 1, believing={"bid_wei": None})

    market.wait(HOUR - 900)
    with gains(market, {ann: 103 * CENT}):
        assert market.do(bob, sales.bid, 110 * CENT).ends_at == running.ends_at
    market.wait(899)
    assert market.do(ann, sales.bid, 2 * ETH).ends_at == sales.now() + 900
    market.wait(899)
    both_refuse(market, bob, "not ended", sales.settle, at=sales.now() + 1)
    assert Standing.objects.running(sales.now()).get().pk == 1
    market.wait(1)
    assert Standing.objects.ended(sales.now()).get().pk == 1
    assert not Standing.objects.for_sale(sales.now())
    both_refuse(market, bob, "has ended", sales.bid, 3 * ETH, at=sales.now() - 1)
    with gains(market, {artist: 170 * CENT, market.beneficiary: 36 * CENT, bob: 0}):
        won = market.do(bob, sales.settle)
    assert (won.holder, won.auction, won.in_escrow) == (ann, "", False)
    assert history() == ["auction_opened", "bid", "bid", "bid", "auction_won"]


def test_a_scheduled_auction_escrows_at_once_and_gives_back_what_nobody_wants(market):
    artist, ann = market.artist, market.ann
    schedule = (sales.start_scheduled_auction, 0, HOUR)
    market.do(artist, sales.set_price, ETH)
    both_refuse(market, artist, "in the future", *schedule, DAWN, at=DAWN - 1)
    coming = market.do(artist, *schedule, DAWN + 60)
    assert (coming.stage(DAWN), coming.in_escrow, coming.least_bid_wei) == ("scheduled", True, 1)
    both_refuse(market, artist, "Bazaar holds", sales.set_price, 1, believing={"in_escrow": False})
    both_refuse(market, ann, "not started", sales.bid, ETH, at=DAWN + 60)
    both_refuse(market, ann, "Only the seller", sales.cancel_auction, believing={"seller": ann})
    back = market.do(artist, sales.cancel_auction)
    assert (back.holder, back.price_wei) == (artist, None)

    market.do(artist, *schedule, DAWN + 60)
    market.wait(60)
    both_refuse(market, artist, "started", sales.cancel_auction, at=DAWN)
    market.wait(HOUR)
    assert market.do(ann, sales.settle).holder == artist
    assert history()[2:] == [
        "auction_opened",
        "auction_cancelled",
        "auction_opened",
        "auction_unsold",
    ]
    with gains(market, {artist: 85 * CENT}):  # still its first sale
        market.do(ann, sales.offer, ETH)
        market.do(artist, sales.accept_offer, ETH)


def test_a_listing_sleeps_while_its_seller_lacks_the_token_or_the_approval(market):
    artist, ann, bob = market.artist, market.ann, market.bob

    def only_the_last(act):
        return lambda *arguments: act(*arguments)[-1:]

    def approval(by, token, given):
        return [Call.of(by.series, "setApprovalForAll(address,bool)", by.bazaar, given, purpose="")]

    market.do(artist, sales.set_price, ETH)
    listed = vars(market.do(artist, only_the_last(sales.start_reserve_auction), ETH, HOUR))
    assert market.do(artist, only_the_last(sales.transfer), ann).asking_wei is None
    both_refuse(market, bob, "not for sale", sales.buy, ETH, believing=listed)
    both_refuse(market, bob, "not at auction", sales.bid, ETH, believing=listed)
    assert market.do(ann, sales.transfer, artist).price_wei == ETH

    assert market.do(artist, approval, False).stage(DAWN) == "held"
    assert not Standing.objects.for_sale(DAWN)
    both_refuse(market, bob, "not for sale", sales.buy, ETH, believing=listed)
    both_refuse(market, bob, "not at auction", sales.bid, ETH, believing=listed)
    market.do(artist, approval, True)
    assert Standing.objects.for_sale(DAWN).get().pk == 1

    market.do(artist, sales.transfer, ann)
    assert market.do(ann, sales.transfer, artist).asking_wei is None


def test_a_price_for_one_buyer_is_no_public_price(market):
    artist, ann = market.artist, market.ann

    def favour(by, token):
        arguments = (by.series, 1, ZERO_ADDRESS, CENT, ann, [artist], [100])
        return [
            Call(by.bazaar, "0x" + contracts.encode_call(BAZAAR, "setSalePrice", *arguments).hex())
        ]

    def take(by, token):
        token.price_wei = CENT
        return sales.buy(by, token, CENT)

    market.do(artist, sales.set_price, ETH)
    assert market.do(artist, favour).price_wei == ETH
    both_refuse(market, market.bob, "is now", sales.buy, 2 * ETH, believing={"price_wei": 2 * ETH})
    market.do(ann, take)
    assert market.do(ann, sales.transfer, artist).price_wei is None


def test_the_contract_keeps_the_limits_that_the_client_states(market):
    artist = market.artist
    market.do(artist, sales.start_reserve_auction, 1, 7 * 24 * HOUR, token=2)
    six = dict(zip(market.w3.eth.accounts, [20, 20, 20, 20, 10, 10], strict=False))
    for words, reserve, duration, payees in [
        ("7 days", ETH, 7 * 24 * HOUR + 1, {artist: 100}),
        ("7 days", ETH, 0, {artist: 100}),
        ("more than nothing", 0, HOUR, {artist: 100}),
        ("add up to 100", ETH, HOUR, {artist: 99}),
        ("1 to 5", ETH, HOUR, six),
        ("1 to 5", ETH, HOUR, {}),
        (None, ETH, HOUR, {artist: 100}),
    ]:
        if words:
            with pytest.raises(Refusal, match=words):
                market.calls(artist, sales.start_reserve_auction, reserve, duration, payees)
        terms = (reserve, ZERO_ADDRESS, duration, 0, list(payees), list(payees.values()))
        kind = b"COLDIE_AUCTION".ljust(32, b"\0")
        data = contracts.encode_call(BAZAAR, "configureAuction", kind, market.series, 1, *terms)
        assert market.send(artist, Call(market.bazaar, "0x" + data.hex()))["status"] == (not words)
    [call] = market.calls(market.ann, sales.offer, ETH)
    for value in (0, ETH, call.value_wei + 1):
        assert not market.send(market.ann, call._replace(value_wei=value))["status"]


@pytest.mark.parametrize("manner", [REVERT, BURN_GAS])
def test_a_bidder_that_refuses_its_refund_is_outbid_and_can_withdraw_it(market, manner):
    awkward = market.awkward.address
    market.tell(market.awkward, "behave", manner, b"")
    market.do(market.artist, sales.start_reserve_auction, ETH, HOUR)
    for act in (sales.bid, sales.offer):
        market.do(awkward, act, ETH, relay=market.through_awkward)
        market.do(market.ann, act, 2 * ETH)
    assert market.owed(awkward) == 206 * CENT

    [withdrawal] = sales.withdraw_refund(sales.trader(awkward)._replace(owed_wei=1))
    withdrawal = withdrawal._replace(to=market.payments)
    assert not market.send(market.bob, withdrawal)["status"]
    market.tell(market.awkward, "behave", ACCEPT, b"")
    with gains(market, {awkward: 206 * CENT}):
        market.must(market.bob, withdrawal)
        market.must(market.bob, withdrawal)
