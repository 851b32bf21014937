from math import dist, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.golems import mind
from apps.golems.mind.art.attachment import MOST_PIECES, attachment_to
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.terms import DAY, HOUR, Pad, Setting, Situation, micro
from apps.golems.mind.protocol.token_view import TokenView
from tests.golems.mind.artists import TOKEN, artwork, at_auction, carry_out, fork, painter, see, wei
from tests.golems.mind.bazaar import BOTH_SWITCHES

ELSEWHERE = TokenView(holder="other")


def bidding():
    story = painter()
    (bid,) = see(story, at_auction(story, 0.2))
    return story, bid


def refund(bid, reference="0xa"):
    return letters.Income(reference=reference, source="refund", token_id=TOKEN, wei=bid.most_value)


def test_similarity_is_the_cosine_of_two_settings():
    flat, wild = Situation(0, 0, 0, 0, 0), Situation(9, 9, 9, 9, 9)
    one = Setting("calm", flat, ("rally",))
    assert one.similarity(one) == pytest.approx(1)
    assert one.similarity(Setting("calm", flat, ("slide",))) == pytest.approx(0.5)
    opposite = Setting("crisis", Situation(*(-x for x in wild)), ())
    assert Setting("calm", wild, ()).similarity(opposite) == 0


@pytest.mark.parametrize(("confidence", "discovery"), [(0.5, 0), (0.6, 1)])
def test_the_three_terms_of_attachment(confidence, discovery):
    story = painter()
    state, dream = story.state, story.rows["dream"][1]
    (edge,) = (state.grimoire.entries[key] for key in dream.edge_ids)
    state.grimoire.revise(mind.Outcome(0, 0), edge, confidence=confidence)
    state.affect.pad = Pad(-0.9, 0.8, 0.7)
    terms = attachment_to(state, state.studio.pieces[TOKEN])
    present = Setting(state.senses.regime, state.senses.situation(), state.study.cues)
    expected = (
        present.similarity(story.mints[-1].setting),
        discovery,
        1 - dist(state.affect.pad, dream.pad) / (2 * sqrt(3)),
    )
    assert (terms.similarity, terms.discovery, terms.resonance) == pytest.approx(expected, abs=1e-4)
    assert terms.score == pytest.approx(
        0.3 * expected[0] + 0.4 * expected[1] + 0.3 * expected[2], abs=1e-4
    )


def test_a_bid_is_attachment_times_fraction_times_worth_and_shortens_life():
    (story, bid), twin = bidding(), painter()
    twin.send()
    (placed,) = story.records("bid")
    value = worth(bid.wei, story.state.senses.price)
    assert value == pytest.approx(placed.attachment.score * 0.02 * twin.vitals.nav, abs=2)
    assert (bid.route, bid.own_work, bid.most_value) == ("bid", True, bid.wei * 103 // 100)
    assert twin.vitals.nav - story.vitals.nav == placed.cost == pytest.approx(value * 1.03, abs=2)
    assert mind.ledger_balances(story.state)["wallet"] == placed.cost
    assert story.vitals.seconds_left < twin.vitals.seconds_left - 2 * HOUR
    assert story.vitals.pnl == twin.vitals.pnl


@pytest.mark.parametrize(
    ("switches", "dollars", "auction", "verdict"),
    [
        (BOTH_SWITCHES, 5, {}, "never round up"),
        (BOTH_SWITCHES, 0.2, {"holder": "owner"}, "My owner"),
        (BOTH_SWITCHES, 0.2, {"holder": "self"}, ""),
        (BOTH_SWITCHES, 0.2, {"ends_at": 1}, "not taking bids"),
        (BOTH_SWITCHES, 0.2, {"starts_at": 2**40}, "not taking bids"),
        ("", 0.2, {}, "not allowed"),
        (
            f'[oneirography]\nenable_features = ["dream_journal"]\n{BOTH_SWITCHES}',
            0.2,
            {},
            "not allowed",
        ),
    ],
)
def test_what_it_ignores_is_valued_all_the_same(switches, dollars, auction, verdict):
    story = painter(switches)
    assert see(story, at_auction(story, dollars, **auction)) == []
    shown = artwork(story)
    assert verdict in shown.verdict
    assert shown.valuation == int(shown.attachment.score * 0.02 * shown.nav) > micro(0.2)


def test_outside_an_auction_it_offers_and_cancels_when_one_begins():
    story = painter()
    (offer,) = see(story, TokenView(holder="other", price=wei(story, 9)))
    assert offer.route == "offer"
    mine = {"best_offer": offer.wei, "offering": True}
    carry_out(story, offer, TokenView(holder="other", **mine))
    assert not story.wait(HOUR).intents("cancel_offer")
    (cancel,) = see(story, at_auction(story, 0.2).model_copy(update=mine))
    assert cancel.kind == "cancel_offer"
    carry_out(story, cancel, at_auction(story, 0.2))
    assert story.send(refund(offer)).intents[0].route == "bid"


def test_a_refund_comes_back_once_at_the_ticks_price():
    story, bid = bidding()
    carry_out(story, bid, at_auction(story, 9))
    story.wait(HOUR).send(refund(bid), refund(bid), refund(bid, "the same again"))
    (paid,), (placed,) = story.events("oneirography.income"), story.records("bid")
    assert paid.amount == worth(bid.most_value, story.state.senses.price) != placed.cost
    assert placed.status == "refunded"
    balances = mind.ledger_balances(story.state)
    assert ("wallet" in balances, balances["exchange"]) == (False, placed.cost - paid.amount)
    assert see(story, at_auction(story, 0.2)) == []
    assert "my bid for today" in artwork(story).verdict


def test_a_win_that_a_reorg_undoes_is_refunded():
    story, bid = bidding()
    carry_out(story, bid, TokenView(holder="self"))
    assert (story.records("bid")[0].status, artwork(story).status) == ("won", "kept")
    assert mind.ledger_balances(story.state)["collection"] == story.records("bid")[0].cost
    see(story, ELSEWHERE)
    story.send(refund(bid))
    assert not {"collection", "wallet"} & set(mind.ledger_balances(story.state))


def test_a_failed_bid_costs_its_gas_alone():
    story, bid = bidding()
    before = story.vitals.costs["art"]
    failed = letters.ActFailed(key=bid.key, reason="Outbid.", gas_wei=wei(story, 0.02))
    story.send(failed, failed)
    assert not story.events("oneirography.bid")
    assert story.vitals.costs["art"] - before == pytest.approx(micro(0.02), rel=0.01)
    assert "wallet" not in mind.ledger_balances(story.state)


@pytest.mark.parametrize(("spare", "placed"), [(-0.005, False), (0.01, True)])
def test_the_cap_counts_fee_gas_and_bids_in_flight(spare, placed):
    cap = bidding()[0].vitals.spent_today / 1e6 + spare
    story = painter()
    safety = story.state.config.safety.model_copy(update={"max_daily_spend_usd": cap})
    story.state.cage.amend(safety, 0)
    assert bool(see(story, at_auction(story, 0.2))) == placed
    if placed:
        story.send(showing(story, at_auction(story, 0.1)))
        assert "what I may spend" in artwork(story, 77).verdict
        assert story.wait(6 * HOUR).vitals.spent_today <= micro(cap)


def test_death_leaves_an_open_bid_to_the_owner():
    story, _ = bidding()
    assert story.send(letters.Retire()).intents[-1].kind == "bequeath"
    assert story.records("bid")[0].status == "bequeathed"
    assert not {"wallet", "purse"} & set(mind.ledger_balances(story.state))
    story.assert_books_balance()


def showing(story, standing=ELSEWHERE, token_id=77, **scene):
    mint = next(mint for mint in story.mints if mint.scene)
    return letters.Showing(
        token_id=token_id,
        title="Elsewhere",
        artist_id=2,
        artist="Moth",
        scene=mint.scene.model_copy(update=scene),
        setting=mint.setting,
        standing=standing,
    )


def test_anothers_work_draws_its_mood_along_the_first_time():
    glad, sad, twin = painter(), painter(), painter()
    for story, pleasure in ((glad, 0.9), (sad, -0.9)):
        letter = showing(story, pad=Pad(pleasure, 0, 0))
        story.send(letter, letter)
        (impression,) = (entry for entry in story.records("entry") if "token:77" in entry.tags)
        assert (impression.type, impression.origin.golem_id) == ("art_impression", 2)
    twin.send()
    assert (
        sad.vitals.pad.pleasure + 0.05 < twin.vitals.pad.pleasure < glad.vitals.pad.pleasure - 0.05
    )


def test_it_buys_anothers_work_at_the_price_and_later_sells_it_on():
    story = painter()
    price = wei(story, 0.2)
    (buy,) = story.send(showing(story, TokenView(holder="other", price=price))).intents
    assert (buy.route, buy.wei, buy.own_work) == ("buy", price, False)
    carry_out(story, buy, TokenView(holder="self"))
    assert not story.wait(DAY).intents("list")
    assert story.wait(DAY + 2 * HOUR).intents("list")[0].token_id == 77


def test_without_dialogue_it_sees_nothing():
    story = painter(f'[oneirography]\nenable_features = ["dream_journal"]\n{BOTH_SWITCHES}')
    twin = fork(story)
    story.send(showing(story, at_auction(story, 0.1)))
    twin.send()
    assert story.state.digest == twin.state.digest


def test_a_flood_of_works_leaves_the_state_small_and_its_own_remembered():
    story = painter()
    story.send(*(showing(story, token_id=number) for number in range(100, 400)))
    assert len(story.state.studio.pieces) == MOST_PIECES
    assert TOKEN in story.state.studio.pieces


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.data())
def test_no_order_of_letters_unbalances_it(data):
    story = painter()
    sums = st.sampled_from([0, 1, wei(story, 0.3), 2**256 - 1])
    holders = st.sampled_from(["self", "owner", "other", "nobody"])
    standings = st.builds(at_auction, st.just(story), st.just(0.2), holders) | st.builds(
        TokenView, holder=holders, price=st.none() | sums, best_offer=sums, offering=st.booleans()
    )
    keys, token = st.sampled_from(["act-1", "act-2", "act-3"]), st.just(TOKEN)
    letter = st.one_of(
        st.builds(letters.Sighting, token_id=token, standing=standings),
        st.builds(letters.Acted, key=keys, gas_wei=st.just(10**12)),
        st.builds(letters.ActFailed, key=keys),
        st.builds(letters.Income, reference=keys, token_id=token, wei=sums, undone=st.booleans()),
    )
    for batch in data.draw(
        st.lists(st.lists(letter, min_size=1, max_size=3), min_size=4, max_size=12)
    ):
        story.send(*batch)
        open_bids = [bid.cost for bid in story.records("bid") if bid.status in ("sent", "open")]
        assert story.state.purse.balance("wallet") == sum(open_bids)
    story.reload()
    story.assert_books_balance()
    assert not story.intents("burn")
