"""The stretch of time that a clause means without giving a date: "that day", "since I fed you"."""

import re
from dataclasses import replace

from apps.common.amounts import in_digits
from apps.golems.mind.protocol.events.conduct import Fed
from apps.golems.mind.protocol.terms import DAY
from apps.voice.reasoner.answer_context import AnswerContext, Thread
from apps.voice.understanding import times
from apps.voice.understanding.question import SURE, Question
from apps.voice.understanding.times import Span

OVER_TIME = (
    "money", "costs", "fees", "performance", "sources", "lending", "tally", "shadow", "news",
    "market", "best_trade", "worst_trade", "sibling", "compare", "benchmark",
)  # fmt: skip
_THEN = (
    "(?:that|the same|this same) (?:time|period|stretch|span|window|timeframe|time frame|week|days)"
    "|those (?:\\w+ )?(?:days|hours)|back then|at the time|meanwhile|meantime|during (?:that|it)"
    "|while (?:you (?:held|were in)|it was open)|(?:did|was|were) .* then$"
)
LIFELONG = "ever|overall|in total|altogether|so far|all time|life|lifetime|born|start|now|usually"
_ITS_OWN_MONEY = (
    "^(?:and )?(?:what|how much)(?: money)? (?:did|have) you"
    " (?:make|made|earn|earned|lose|lost|spend|spent) (?:since|while|during|after|before)"
)
# "What if you had bought on day one?" is about the whole time since.
_FROM_THEN_ON = "since|from (?:day one|your first day)|if ~(?:put|bought|held|lent|gone|went)"
_PRESENT = "^(?:\\S+ ){0,3}(?:is|are|do|does|have|has|will|can|would)(?! (?:that|it|those))"


def carried(context: AnswerContext, question: Question) -> Question:
    """With the span of the event that it names, or of the talk so far."""
    if question.span:
        return question
    span, after = of_an_event(context, question), context.after
    if after and not span and not times.span_in(question.text, context.vitals.at):
        span = _pointed_at(question, after, context.vitals.at)
        if not span and _goes_on(question):
            span = after.timed_span
    is_timed = span or times.span_in(question.text, context.vitals.at)
    if is_timed and question.topic == "sale" and question.has("^(?:did|have) you"):
        return replace(question, span=span, topic="tally", score=max(question.score, SURE))
    if span and question.topic in ("funding", "shadow") and question.has(_ITS_OWN_MONEY):
        topic = "costs" if question.has("spend|spent") else "performance"
        return replace(question, span=span, topic=topic, score=max(question.score, SURE))
    is_before = question.topic == "shadow" and question.has("before ~paus\\w+")
    return replace(question, span=span, topic="news" if is_before else question.topic)


def in_focus(context: AnswerContext) -> Span | None:
    """The span that is named, or else that of the figure which "in percent?" asks about."""
    question = context.question
    goes_on = not question.has(f"{LIFELONG}|total") and (
        question.has("that|it") or not question.has("you|your")
    )
    return context.span or (context.last_span if goes_on else None)


def of_an_event(context: AnswerContext, question: Question) -> Span | None:
    now, born = context.vitals.at, context.golem.born_at
    if question.has("paus\\w+") and (pause := context.last_pause):
        if question.has("(?:while|during) ~paus\\w+"):
            return pause
        if question.has("(?:since|after) ~paus\\w+"):
            return Span(pause.start, now, "Since you paused me")
        if question.has("before ~paus\\w+"):
            return Span(born, pause.start, "Before you paused me")
    if question.has("since ~(?:fed|topped|meal)") and (meal := context.last_event(Fed)):
        return Span(meal[0], now, "Since you last fed me")
    if question.has("your first day|day one|first 24 hours") and not question.has(_FROM_THEN_ON):
        return Span(born, min(born + DAY, now), "On my first day")
    if not question.has("since") and (days := _first_days(question)):
        return times.between(born, min(born + days * DAY, now))
    if question.has("since ~(?:died|death)"):
        dead = (each for each in context.relatives if each.died_at and each.pk in question.kin)
        return next(
            (Span(each.died_at or 0, now, f"Since {each.name} died") for each in dead), None
        )
    return None


def _first_days(question: Question) -> int | None:
    found = re.search(r"first (\d{1,3}) days", in_digits(question.text))
    return int(found[1]) if found else None


def _pointed_at(question: Question, after: Thread, now: int) -> Span | None:
    moment = after.began or (after.span and after.span.start)
    if not moment:
        return None
    if question.has("(?:that|the same) day"):
        if after.span and after.span.name == "Since my birth":
            return None
        span = after.timed_span
        return times.day_of((span.start + span.end) // 2 if span else moment, now)
    if question.has("since(?: then| that|$)|after that(?! one)|afterwards"):
        start = after.span.end if after.span and after.span.end < now else moment
        return Span(start, now, f"Since {times.moment(start)}")
    if question.has(_THEN):
        return after.span or Span(moment, now, f"Since {times.moment(moment)}")
    return None


def _goes_on(question: Question) -> bool:
    """ "And fees?" and "did you trade?" are of the same days as the question before them."""
    if question.has("^which (?:was|is|cost) (?:more|less|bigger|higher)$"):
        return True
    if (
        question.has(f"{LIFELONG}|(?:you have|have you) (?:made|done|had|paid|spent)")
        or question.topic not in OVER_TIME
    ):
        return False
    if re.match(r"(?:and|what about|how about)\b", question.typed, re.I) or question.has(
        "that|those|them"
    ):
        return not question.has("^(?:and )?(?:what|how much) (?:is|do|does) (?:you|your|the|eth)")
    if question.topic in ("money", "best_trade", "worst_trade", "sibling", "compare"):
        return question.has("did|who (?:lost|made)|was .* (?:worse|better)") and question.topic in (
            "sibling",
            "compare",
        )
    return question.has("did|was|were|the (?:high|low)$") or (
        question.text.count(" ") < 3 and not question.has(_PRESENT) and question.topic != "market"
    )
