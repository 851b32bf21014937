"""What the built-in reasoner says, held against the records that it says it from."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.events.models import GolemEvent
from apps.golems import inbox, outcomes, stored_records
from apps.golems.mind.protocol import cues, letters, words
from apps.golems.mind.protocol.records import Artwork, Dream, Entry, Trade
from apps.golems.mind.protocol.terms import DAY, EMOTIONS, HOUR
from apps.golems.models import Golem, Mind
from apps.market import history
from apps.voice import conversation
from apps.voice.glossary import GLOSSARY
from apps.voice.reasoner.tone import FEELING, OPENINGS
from apps.voice.understanding import phrasebook
from tests.fixtures.golems import live_for


def say(golem, *sayings):
    """The last of the exchanges."""
    golem = Golem.objects.with_vitals().get(pk=golem.pk)
    return [conversation.reply(golem, said, GLOSSARY)[0] for said in sayings][-1]


def rewrite(golem, change):
    state = outcomes.state_of(Mind.objects.get(golem=golem))
    change(state)
    Mind.objects.filter(golem=golem).update(**outcomes.mind_fields(state))


@pytest.mark.parametrize("who", ["golem", "newborn"])
def test_every_topic_is_answered_in_whole_sentences_that_cite_real_records(family, who):
    golem = getattr(family, who)
    for sayings in phrasebook().values():
        say(golem, sayings[0], "why?", "more")
    shapes = {"trade": Trade, "entry": Entry, "dream": Dream, "token": Artwork}
    for exchange in golem.exchanges.all():
        assert re.fullmatch(r"[A-Z0-9“].*[.?”]", exchange.reply), exchange.said
        assert not re.search(r"\bNone(?! of)|[{}]|  | [.,]|\.\.", exchange.reply), exchange.reply
        for _, page, number in exchange.sources:
            assert page not in shapes or stored_records.one(golem.pk, shapes[page], number)


def test_it_says_how_it_is(family):
    vitals, reply = family.golem.vitals, say(family.golem, "how r u").reply
    assert words.percent(vitals.vitality) in reply
    assert FEELING[vitals.emotion] in reply
    assert words.percent(vitals.epistemic) in say(family.golem, "why?").reply


def test_it_explains_a_sale_and_goes_back_through_the_earlier_ones(family):
    staked = stored_records.newest(family.golem.pk, Trade, shadow=False)
    last, before, *_ = (trade for trade in staked if trade.closed_at)
    unsold = last.model_copy(update={"id": 999, "closed_at": None, "exit_price": None, "pnl": None})
    family.golem.records.create(kind="trade", number=999, at=0, data=unsold.model_dump(mode="json"))
    sold = say(family.golem, "why did you sell?")
    assert last.exit_reason in sold.reply
    assert words.made(last.pnl) in sold.reply
    assert [tuple(source[1:]) for source in sold.sources[:2]] == [
        ("trade", last.id),
        ("entry", last.heuristic_id),
    ]
    assert words.price(last.stop_price) in say(family.golem, "why?").reply
    assert "as far down" in say(family.golem, "why?").reply
    assert words.price(before.exit_price) in say(family.golem, "and before that?").reply
    assert before.reason in say(family.golem, "why did you buy it?").reply


def test_it_says_where_its_money_is_and_what_it_expects(family):
    vitals = family.golem.vitals
    held = say(family.golem, "what are you holding?").reply
    assert words.dollars(vitals.portfolio.lent) in held
    assert words.percent(vitals.portfolio.rate) in say(family.golem, "what's the interest?").reply
    assert words.percent(vitals.volatility.forecast) in say(family.golem, "expect swings?").reply
    assert "holding" in say(family.golem, "how is your liquidity doing").reply


def test_it_does_not_make_up_what_it_has_not_done(family):
    assert "never sold" in say(family.newborn, "why did you sell?").reply
    assert "not dreamed yet" in say(family.newborn, "what did you dream?").reply
    assert "no trade 999" in say(family.golem, "explain trade 999").reply
    assert not say(family.golem, "who won the world cup").sources


def test_it_tells_of_its_beliefs_dreams_art_and_line(family):
    golem = family.golem
    belief = say(golem, "what have you learned?")
    entry = stored_records.one(golem.pk, Entry, belief.sources[0][2])
    assert cues.stated(entry.claim) in belief.reply
    assert f"{entry.validated} of" in belief.reply
    assert stored_records.one(golem.pk, Dream, 2).title in say(golem, "tell me about dream 2").reply
    best = max(work.rating or 0 for work in stored_records.newest(golem.pk, Artwork))
    assert f"I rate it {best:.2f}" in say(golem, "what's your favourite piece").reply
    assert "Ash, who was let go" in say(golem, "who was your parent?").reply


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_it_speaks_in_its_present_mood(family, emotion):
    def feel(state):
        state.affect.emotion, state.dream = emotion, None

    rewrite(family.golem, feel)
    replies = [say(family.golem, "what's your balance").reply for _ in range(14)]
    heard = {mood for mood, lines in OPENINGS.items() for r in replies if r.startswith(lines)}
    assert heard == {emotion}


def test_its_worst_worry_comes_first(family):
    def starve(state):
        state.clocks.economic = 0.15

    rewrite(family.golem, starve)
    assert words.dollars(family.golem.vitals.nav) in say(family.golem, "any concerns?").reply
    assert "as fair a choice" in say(family.golem, "what do you need?").reply


@pytest.mark.parametrize(
    ("said", "rising", "level", "seconds"),
    [
        ("I think ETH will go up", True, 1, DAY),
        ("I don't think it will rise today", False, 1, 12 * HOUR),
        ("price will drop 5% in 3 days", False, 0.95, 3 * DAY),
        ("eth is going to crash tomorrow", False, 0.9, DAY),
        ("I reckon it hits 4k this week", True, 4_000, 7 * DAY),
        ("I expect ETH to reach $1,500 in two hours", False, 1_500, 2 * HOUR),
        ("it won't go below 2000", True, 2_000, DAY),
    ],
)
def test_it_reads_an_owners_forecast(family, said, rising, level, seconds):
    vitals, call = family.golem.vitals, say(family.golem, said).forecast
    assert (call["rising"], call["due"]) == (rising, vitals.at + seconds)
    assert call["level"] == pytest.approx(level if level > 2 else level * vitals.price)


def test_it_weighs_a_forecast_and_later_judges_it(family):
    golem = family.golem
    assert "I disagree" in say(golem, "ETH will hit 9000 tomorrow").reply
    assert "I agree" in say(golem, "it won't go below 500").reply
    call = say(golem, "I think ETH will go up in an hour").forecast
    assert call["odds"] == 0.5
    assert "too soon" in say(golem, "was I right?").reply
    live_for(2)
    close = history.between(call["due"] - 60, call["due"])[-1].close
    verdict = "right" if close > call["price"] else "wrong"
    assert f"{words.price(close)}, so you were {verdict}" in say(golem, "was I right?").reply


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.from_regex(r"[0-9][0-9.,]{0,400} ?(k|%|days|years)?", fullmatch=True))
def test_no_figure_in_a_forecast_upsets_it(family, figure):
    for said in (f"I think eth will drop {figure}", f"will eth reach {figure}"):
        assert say(family.golem, said).reply


def test_the_opinion_that_it_gives_of_a_steer_is_the_one_that_it_logs(family):
    def roughen(state):
        state.senses.variance.fast = 100 * state.senses.variance.slow
        state.senses.regime = "crisis"

    rewrite(family.golem, roughen)
    for said, choice, agrees in (
        ("take more risk", "bold", False),
        ("don't be so bold", "careful", True),
    ):
        exchange = say(family.golem, said)
        assert exchange.offer == f"/steer {choice}"
        assert ("a mistake" not in exchange.reply) == agrees
        inbox.post(family.golem.pk, letters.Steer(choice=choice))
    live_for(1)
    logged = GolemEvent.objects.filter(type="owner.steered").order_by("sequence")
    assert [event.data["agrees"] for event in logged] == [False, True]
    assert all("the market is rough" in event.data["text"] for event in logged)
