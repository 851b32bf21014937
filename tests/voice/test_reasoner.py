"""What the built-in reasoner says, held against the records that it says it from."""

import re
from itertools import product

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from apps.events.models import GolemEvent
from apps.golems import inbox, outcomes, stored_records
from apps.golems.mind import character_of
from apps.golems.mind.protocol import cues, letters, words
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.records import Artwork, Dream, Entry, Trade
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.models import Golem, Mind
from apps.market import history
from apps.portal.talk import views
from apps.voice import conversation
from apps.voice.reasoner import following
from apps.voice.reasoner.answer_context import AnswerContext
from apps.voice.reasoner.answers import ANSWERS
from apps.voice.reasoner.periods import closed_trades, period_of
from apps.voice.reasoner.tone import FEELING, SAYINGS
from apps.voice.understanding import phrasebook, times, topics, wording
from apps.voice.understanding.question import Question
from tests.fixtures.golems import hatch, live_for, person

SCRAPS = re.split(
    r"\|",
    "and|what if|eth drops|0|999999999999|%|0.001|yesterday|Spark|she|yes|buy when|rsi <|?|,"
    "|alert me"
    "|feed|9999 years ago|i think|why|my name is|trade|0 days|sell at|forget|1.000",
)


def say(golem, *sayings):
    """The last of the exchanges."""
    golem = Golem.objects.with_vitals().get(pk=golem.pk)
    return [conversation.reply(golem, said)[0] for said in sayings][-1]


def call_of(exchange):
    return exchange.golem.memories.get(kind="forecast", text=exchange.said).call


def rewrite(golem, change):
    state = outcomes.state_of(Mind.objects.get(golem=golem))
    change(state)
    Mind.objects.filter(golem=golem).update(**outcomes.mind_fields(state))


@pytest.mark.parametrize("who", ["golem", "newborn"])
def test_every_topic_is_answered_in_whole_sentences_that_cite_real_records(family, who):
    golem = getattr(family, who)
    context = AnswerContext(golem, outcomes.state_of(golem.mind), Dice.seeded(1, 1))
    shapes = {"trade": Trade, "entry": Entry, "dream": Dream, "token": Artwork}
    for topic, place in product(ANSWERS.keys() - {"unsure"}, (0, 1)):
        said = phrasebook.sayings()[topic][place]
        context.question = Question(topic, said, wording.plain(said), place=place)
        reply = ANSWERS[topic](context)
        follow_ups = (getattr(reply, name, None) for name in topics.FOLLOW_UPS)
        for text in (reply.text, *filter(None, (reply.reasons, *follow_ups))):
            assert re.fullmatch(r"[A-Z0-9“$].*[.?”]", text), said
            assert not re.search(r"\bNone(?! of| is)|[{}]|  | [.,]|\.\.", text), text
        for _, page, number in reply.sources:
            assert page not in shapes or stored_records.one(golem.pk, shapes[page], number)
        assert all(views._url(golem, source) for source in reply.sources)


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


def test_its_manner_adds_a_last_word_now_and_then(family):
    manner = character_of(outcomes.state_of(family.golem.mind)).traits.manner
    replies = [say(family.golem, "what's your balance").reply for _ in range(30)]
    heard = {name for name, lines in SAYINGS.items() for each in replies if each.endswith(lines)}
    assert heard == {manner}
    assert all(each.startswith("I am worth") for each in replies)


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
        ("I don't think it will rise in 12h", False, 1, 12 * HOUR),
        ("price will drop 5% in 3 days", False, 0.95, 3 * DAY),
        ("eth is going to crash tomorrow", False, 0.9, DAY),
        ("I reckon it hits 4k this week", True, 4_000, 7 * DAY),
        ("I expect ETH to reach $1,500 in two hours", False, 1_500, 2 * HOUR),
        ("it won't go below 2000", True, 2_000, DAY),
    ],
)
def test_it_reads_an_owners_forecast(family, said, rising, level, seconds):
    vitals, call = family.golem.vitals, call_of(say(family.golem, said))
    assert (call["rising"], call["due"]) == (rising, vitals.at + seconds)
    assert call["level"] == pytest.approx(level if level > 2 else level * vitals.price)


def test_it_weighs_a_forecast_and_later_judges_it(family):
    golem = family.golem
    assert "I disagree" in say(golem, "ETH will hit 9000 tomorrow").reply
    assert "I agree" in say(golem, "it won't go below 500").reply
    call = call_of(say(golem, "I think ETH will go up in an hour"))
    assert call["odds"] == 0.5
    assert "too soon" in say(golem, "was I right?").reply
    live_for(2)
    close = history.between(call["due"] - 60, call["due"])[-1].close
    verdict = "right" if close > call["price"] else "wrong"
    assert f"{words.price(close)}, so you were {verdict}" in say(golem, "was I right?").reply


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=10)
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


def test_its_days_add_up_to_the_vaults_figures(family):
    golem, now = family.golem, family.golem.vitals.at
    days = [times.span_in("today", now).earlier(steps) for steps in range(5)]
    periods = list(filter(None, (period_of(golem, day) for day in days)))
    assert len(periods) >= 3
    assert sum(each.trading for each in periods) == golem.vitals.pnl
    assert sum(each.net for each in periods) == golem.vitals.earned
    assert sum(each.paid_to("fees") for each in periods) == golem.vitals.costs["fees"]

    def figure(place):
        return f"After rent and my other costs, I {words.made(periods[place].net)}"

    assert figure(0) in say(golem, "how much did you make today?").reply
    assert figure(1) in say(golem, "and yesterday?").reply
    assert figure(2) in say(golem, "the day before?").reply
    assert "not hatched" in say(family.newborn, "what did you make yesterday?").reply


def test_it_answers_two_questions_in_one(family):
    vitals = family.golem.vitals
    reply = say(family.golem, "what's ETH at, and how much are you worth?").reply
    assert reply.index(words.price(vitals.price)) < reply.index(words.dollars(vitals.nav))


def test_hindsight_is_of_the_trade_last_spoken_of(family):
    worst = min(closed_trades(family.golem, None), key=lambda trade: trade.pnl)
    reply = say(family.golem, "worst trade?", "was that a mistake, in hindsight?").reply
    assert words.made(worst.pnl) in reply
    assert words.price(worst.exit_price) in reply


def test_she_is_the_golem_last_named_and_no_strangers_is_known(family):
    golem, spark = family.golem, family.newborn
    assert words.dollars(spark.vitals.nav) in say(golem, "how is Spark?").reply
    assert say(golem, "how old is she?").reply.startswith("Spark")
    assert "Ash was let go" in say(golem, "what about Ash?").reply
    compared = say(golem, "how are you doing compared with Ash?").reply
    assert f"{words.signed(family.dead.vitals.trading_return)} for Ash" in compared
    hatch("Thistle", person("stranger"), funding=777)
    assert "Thistle" not in say(golem, "how much money does Thistle have?").reply


def test_a_what_if_is_worked_from_what_it_holds(family):
    rewrite(family.newborn, lambda state: setattr(state.purse, "wei", 10**16))
    held = family.newborn.vitals.price / 100
    assert f"lose ${held * 0.1:.2f}" in say(family.newborn, "what if ETH drops 10%?").reply
    assert f"lose ${held * 0.3:.2f}" in say(family.newborn, "and 30?").reply


def test_when_unsure_it_asks_and_understands_the_answer(family, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(following, "ranked", lambda _: [("fees", 0.2), ("money", 0.19)])
        assert "Do you mean" in say(family.golem, "the damage").reply
    assert "I am worth" in say(family.golem, "the second one").reply


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=5), min_size=1, max_size=9))
def test_any_message_gets_a_reply(family, scraps):
    assume(said := "".join(filter(str.isprintable, " ".join(scraps))).strip())
    assert say(family.golem, said).reply
