"""A reply is of the very stretch, forecast or day that was asked about."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.records import Dream
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.market import history
from apps.voice import calls
from apps.voice.reasoner import art, beliefs, days, meals, spans
from apps.voice.reasoner.answer_context import AnswerContext
from apps.voice.reasoner.periods import period_of, result_of
from apps.voice.understanding.times import Span
from tests.voice.test_reasoner import call_of, say
from tests.voice.test_truth import asking
from tests.voice.test_wholes import with_vitals


@pytest.mark.parametrize(
    ("said", "hours_back", "name"),
    [
        ("what did you make since I paused you", 0, "Since you paused me"),
        ("what did you make while paused", 2, "During my last pause"),
    ],
)
def test_a_pause_bounds_a_result_even_after_it_has_ended(
    family, monkeypatch, said, hours_back, name
):
    now = family.golem.vitals.at
    pause = [
        (now - hours * HOUR, SimpleNamespace(paused=paused))
        for hours, paused in ((2, False), (6, True))
    ]
    monkeypatch.setattr(AnswerContext, "last_event", lambda context, kind, skip=0: pause[skip])
    period = period_of(family.golem, Span(now - 6 * HOUR, now - hours_back * HOUR, name))
    assert result_of(period) in say(family.golem, said).reply


@pytest.mark.parametrize("by", [1.02, 0.98])
def test_not_hitting_a_price_is_the_opposite_of_hitting_it(family, by):
    level = round(family.golem.vitals.price * by)
    hit, miss = (
        call_of(say(family.golem, f"ETH {verb} hit {level} by tomorrow"))
        for verb in ("will", "will not")
    )
    assert hit["odds"] + miss["odds"] == pytest.approx(1, abs=1e-5)
    assert calls.Call(**miss).claim == f"not reach {words.price(level)}"


def test_a_level_that_was_touched_refutes_a_call_that_it_would_not_be(family):
    now = family.golem.vitals.at
    high = max(each.high for each in history.between(now - 5 * HOUR, now - HOUR))
    call = calls.Call(rising=False, price=1, level=high, due=now + DAY, avoids=True)
    memory = SimpleNamespace(at=now - 6 * HOUR, call=call.model_dump())
    assert calls.result(memory, now) == (False, high)


def test_a_best_day_is_not_ranked_by_the_cost_that_was_last_spoken_of(family):
    alone = say(family.golem, "what was your best day").reply
    after = say(family.golem, "what did you spend yesterday", "what was your best day").reply
    assert after.split(". ")[0].rstrip(".") == alone.split(". ")[0].rstrip(".")


def test_the_dream_of_a_stretch_ended_within_it(family):
    context = asking(family.golem, "dreams", "what did you dream?")
    first = context.newest(Dream)[-1]
    for end, expected in ((first.ended_at, first.title), (first.at, "Then I finished no dream.")):
        context.question = replace(context.question, span=Span(0, end, "Then"))
        assert expected in beliefs.dreaming(context).text


def test_a_newborn_regrets_nothing_in_a_whole_sentence(family):
    text = art.regret(asking(family.newborn, "regret", "what do you regret?")).text
    assert text.endswith("lost on no closed trade or range.")


@pytest.mark.parametrize(("phase", "warns"), [("terminal", True), ("stable", False)])
def test_a_meal_that_revives_it_may_not_last_as_long_as_its_pace_says(family, phase, warns):
    context = with_vitals(asking(family.golem, "feed", "feed 100"), phase=phase)
    assert bool(meals.dearer_living(context, context.state.purse.endowment)) == warns


def test_spending_since_a_meal_is_asked_of_its_costs(family, monkeypatch):
    fed = family.golem.vitals.at - 3 * HOUR
    monkeypatch.setattr(AnswerContext, "last_event", lambda context, kind: (fed, None))
    context = asking(family.golem, "funding", "what did you spend since I fed you")
    question = spans.carried(context, context.question)
    assert (question.topic, question.span.start) == ("costs", fed)


def test_the_cheapest_day_is_the_one_on_which_living_cost_least(family, monkeypatch):
    monkeypatch.setattr(days, "_is_whole", lambda context, day: True)
    context = asking(family.golem, "performance", "which day was cheapest")
    least = min(sum(day.living_costs().values()) for day in days._days(context))
    assert f"living cost me {words.dollars(least)}" in days.by_day(context).text
