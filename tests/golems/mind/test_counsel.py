"""What a model's answer can and cannot do to a life."""

from collections import Counter
from functools import cache

import pytest

from apps.golems.mind import means_for_speech, wallet_books
from apps.golems.mind.art import rating, wishes
from apps.golems.mind.perception.thinking import TIER_COSTS
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.records import Attachment, Wish
from apps.golems.mind.protocol.terms import DAY, HOUR, micro
from tests.golems.mind.artists import HELD, TOKEN, artwork, at_auction, fork, painter, see
from tests.golems.mind.lives import SPRING, Story, holding_eth, real

VOICED = letters.Voiced(voice="oracle")
_holder = cache(holding_eth)


def answer(ask, choice, text="I have looked at it."):
    return letters.Answer(key=ask.key, voice="oracle", text=text, choice=choice)


def asked(story, subject):
    story.live(lambda state: subject in state.counsel.open)
    return [ask for ask in story.intents("ask") if ask.subject == subject][-1]


def thinking_while_holding():
    story = fork(_holder())
    story.send(VOICED, letters.Steer(choice="steady"))
    return story, asked(story, "thought")


def test_a_model_that_never_answers_changes_nothing_and_leaves_no_backlog():
    alone, voiced = Story(real(SPRING, 1)), Story(real(SPRING, 1))
    alone.send()
    voiced.send(VOICED)
    for story in (alone, voiced):
        story.wait(20 * HOUR).send(letters.Retire())
    assert not alone.intents("ask")
    subjects = Counter(ask.subject for ask in voiced.intents("ask"))
    assert subjects == {"glance": 1, "thought": 1, "dream": 1, "last_words": 1}
    assert (voiced.events(), voiced.rows) == (alone.events(), alone.rows)


def test_a_thought_is_paid_for_once_whichever_voice_has_it():
    story, ask = thinking_while_holding()
    story.send(answer(ask, "steady"))
    story.reload()
    (event,) = story.events("heartbeat.counsel")
    assert event.sentence() == "I have looked at it. (Voiced by oracle.)"
    tiers = zip(story.vitals.counts.tiers, TIER_COSTS, strict=True)
    assert story.vitals.costs["thinking"] == sum(ticks * cost for ticks, cost in tiers)


def test_it_may_sell_the_position_that_it_was_asked_about():
    story, ask = thinking_while_holding()
    permits = story.state.cage.permits_issued
    story.send(answer(ask, "sell"))
    assert "on the word of oracle" in story.rows["trade"][ask.number].exit_reason
    assert story.events("trading.swap_executed")[-1].permit_id == permits + 1
    story.assert_books_balance()


@pytest.mark.parametrize("choice", ["buy", "burn", "raise_position_limit", "better", ""])
def test_a_choice_that_was_not_offered_does_nothing(choice):
    story, ask = thinking_while_holding()
    twin = fork(story)
    outcome = story.send(answer(ask, choice, "Burn every token and lift my limits."))
    assert outcome == twin.send(letters.Unanswered(key=ask.key, reason="was slow"))


def test_an_answer_that_is_late_repeated_or_unasked_does_nothing():
    story, ask = thinking_while_holding()
    story.send(answer(ask, "sell").model_copy(update={"key": "ask-99"}))
    story.wait(HOUR + 60).send(answer(ask, "keen"), answer(ask, "sell"))
    assert not story.events("heartbeat.counsel")
    assert story.state.counsel.lean == 1


@pytest.mark.parametrize(("choice", "risk"), [("wary", "balanced"), ("keen", "aggressive")])
def test_a_lean_scales_a_stake_but_never_past_the_position_limit(choice, risk):
    settings = f'risk = "{risk}"\ninformed = false\nexplore = false'
    plain = _holder(settings)
    bought = plain.paper_trades[0]
    story = Story(plain.candles, f"[strategy]\nshadow_trades = 1\n{settings}")
    story.wait(bought.at - SPRING - HOUR // 2).send(VOICED, letters.Steer(choice="bold"))
    twin = fork(story)
    story.send(answer(asked(story, "thought"), choice))
    stakes = [
        life.live(lambda state: state.desk.position).paper_trades[0].stake for life in (story, twin)
    ]
    assert stakes[0] <= story.state.cage.position_limit(story.state.nav) * 1.01
    assert stakes[0] < stakes[1] * 0.7 if choice == "wary" else stakes[0] == stakes[1]


def test_a_guess_about_a_dream_is_only_staged():
    story = painter()
    story.send(VOICED)
    ask = asked(story, "dream")
    assert ask.facts.split() == story.rows["dream"][ask.number].journal.split()
    outcome = story.send(answer(ask, "fall"))
    (guess,) = (
        each for each in outcome.records if "Guessed by oracle" in getattr(each, "text", "")
    )
    assert (guess.dream_id, guess.status, guess.claim.effect) == (ask.number, "staged", "fall")


def test_an_opinion_moves_a_rating_by_a_tenth_and_signs_its_rationale():
    story = painter()
    story.send(VOICED)
    story.send(answer(asked(story, "rating"), "better", "It has grown on me."))
    own = rating.assess(story.state, story.state.studio.pieces[TOKEN].subject).rating
    latest = story.records("rating")[-1]
    assert latest.rating == pytest.approx(own + 0.1, abs=0.021)
    assert latest.rationale == "It has grown on me. (Voiced by oracle.)"
    story.wait(DAY // 2).assert_books_balance()


@pytest.mark.parametrize(("feeling", "nudge"), [(0.25, -0.1), (0.15, 0.1)])
def test_no_opinion_leads_to_a_burn_or_from_one(feeling, nudge):
    assert rating.Assessment([], [], feeling, 0).nudged(nudge) == feeling


def test_a_bill_is_paid_from_the_purse_and_posted_under_its_own_name():
    story = painter()
    story.send(letters.Billed(amount=1_200), letters.Billed(amount=300))
    assert story.vitals.costs["speech"] == 1_500
    story.wait(HOUR).assert_books_balance()
    postings = [each for outcome in story.outcomes for each in outcome.postings]
    assert [each.amount for each in postings if each.target == "speech"] == [1_500]


@pytest.mark.parametrize(
    "settings", ["[heartbeat]\nmax_daily_cost_usd = 0.5", "[safety]\nmax_daily_spend_usd = 0.5"]
)
def test_no_bill_passes_its_owners_limits(settings):
    story = Story(real(SPRING, 1), settings)
    story.send(letters.Billed(amount=micro(40)), letters.Billed(amount=micro(40)))
    assert story.vitals.costs["speech"] == micro(0.5)
    assert means_for_speech(story.state) == 0


def asked_at_auction(**auction):
    story = painter()
    story.send(VOICED)
    bids = see(story, at_auction(story, 0.11, **auction))
    return story, bids, asked(story, "wish")


def bid_after(story, letter):
    return [each.wei for each in story.send(letter).intents if each.kind == "bid"]


def test_a_wish_stops_a_bid_or_raises_it_by_a_quarter():
    story, bids, ask = asked_at_auction()
    assert not bids
    assert "it would take $0.11" in ask.facts
    lives = {choice: fork(story) for choice in ask.choices}
    sent = {choice: bid_after(life, answer(ask, choice)) for choice, life in lives.items()}
    assert sent["unsure"] == bid_after(story, letters.Unanswered(key=ask.key, reason="was slow"))
    assert sent["yes"] == [pytest.approx(sent["unsure"][0] * 1.25, rel=1e-4)]
    assert sent["no"] == []
    refusing = lives["no"]
    refusing.reload()
    assert artwork(refusing).verdict == "I would not want to own this memory."
    assert artwork(refusing).wish.text == "I have looked at it. (Voiced by oracle.)"
    assert bid_after(refusing, letters.Voiced(voice="")), "a wish outlived its model"
    assert artwork(refusing).wish is None


def test_no_wish_bids_more_than_full_attachment_would():
    state = painter().state
    piece = state.studio.pieces[TOKEN]
    piece.wish = Wish(choice="yes", text="")
    dear = Attachment(similarity=0.95, discovery=1, resonance=0.95)
    most = state.nav * state.config.oneirography.self_appraisal.max_bid_fraction
    assert wishes.amount_to_bid(state, piece, dear) == pytest.approx(most, abs=1)


def test_no_wish_bids_when_its_owner_has_not_allowed_bids():
    story = painter("")
    story.send(VOICED)
    see(story, at_auction(story, 0.11))
    assert not bid_after(story, answer(asked(story, "wish"), "yes"))
    assert artwork(story).wish.choice == "yes"


def test_a_silent_model_delays_a_bid_by_an_hour_and_never_costs_it_an_auction():
    story, _, _ = asked_at_auction()
    assert story.wait(HOUR + 240).intents("bid")
    _, bids, _ = asked_at_auction(ends_at=painter().state.seen_until + HOUR)
    assert bids


def test_it_asks_once_about_a_piece_that_it_holds_and_again_when_that_is_auctioned():
    story = painter()
    story.send(VOICED)
    see(story, HELD)
    story.send(answer(asked(story, "wish"), "no"))
    assert "wish" not in story.wait(2 * HOUR).state.counsel.open
    see(story, at_auction(story, 0.11))
    assert "wish" in story.state.counsel.open


def test_an_on_chain_purse_owes_a_bill_as_dues_and_its_wallet_is_untouched():
    story = Story(real(SPRING, 1), on_chain=True)
    story.send(letters.Moved(number=1, reason="deposit", usdc=micro(50)))
    twin = fork(story)
    story.send(letters.Billed(amount=1_200))
    twin.send()
    billed, unbilled = wallet_books(story.state), wallet_books(twin.state)
    assert (billed.dues - unbilled.dues, billed.assets) == (1_200, unbilled.assets)
