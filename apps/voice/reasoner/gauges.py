"""How its vitality, mood, accuracy or worth has moved, from its hourly records."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from apps.golems import stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.records import Hour
from apps.golems.mind.protocol.terms import DAY
from apps.voice.reasoner.answer_context import AnswerContext, told
from apps.voice.reasoner.periods import LATE_CLOSE, true_name, unborn
from apps.voice.reasoner.tone import FEELING
from apps.voice.reasoner.variations import is_glue
from apps.voice.understanding import subjects, times
from apps.voice.understanding.question import Question
from apps.voice.understanding.wording import plain, whole_words


class Gauge(NamedTuple):
    field: str  # of both `Hour` and `Vitals`
    signs: str
    name: str
    shown: Callable[[Any], str]


# Each is under the topic that gives its present value.
_GAUGES = {
    "condition": Gauge("vitality", "vitality|health|healthier", "my vitality", words.percent),
    "mood": Gauge("emotion", "mood|happier|sadder|you (?:feel|feeling)", "", FEELING.__getitem__),
    "accuracy": Gauge(
        "accuracy", "accura\\w+", "my accuracy, over every kind of prediction,", words.percent
    ),
    "money": Gauge("nav", "balance|net worth|you worth|your worth|nav", "my worth", words.dollars),
}
_CHANGE = (
    "(?:was|were) ~(?:higher|lower|better|worse|different|always)|improv\\w+|chang(?:ed|ing)"
    "|(?:go|going|gone|went|getting|got) (?:up|down|better|worse)|rising|falling|dropp\\w+|trend"
    "|did ~(?:change|drop|fall|rise)"
)
_LOOKING_BACK = f"was|were|did|been|ago|than|compared|since|{_CHANGE}"
_SETTLED = 0.7


def meant(context: AnswerContext, typed: Question) -> Question | None:
    """If it asks how one stood at some time, or how it has changed."""
    after, now = context.after, context.vitals.at
    if typed.kin or typed.has("if|will|would|why|^i|eth|price|rate"):
        return None
    is_of_then = typed.has("did you feel|then|that day")
    span = times.span_in(typed.text, now) or (context.last_span if is_of_then else None)
    is_fragment = (
        times.names_a_time(typed.text) and span and is_glue(times.without_times(typed.text))
    )
    if not (is_fragment or typed.has(_LOOKING_BACK if span else _CHANGE)):
        return None
    topic = typed.first_of({name: each.signs for name, each in _GAUGES.items()})
    goes_on = is_fragment or (typed.has("it|that") and not subjects.named_in(typed.text))
    if not topic and after and after.topic in _GAUGES and goes_on and not after.mirror:
        is_of_a_part = whole_words("cash|lent|pool|eth|%|share").search(plain(after.question))
        topic = None if is_of_a_part else after.topic
        span = span or after.timed_span
    if not topic:
        return None
    span = span or times.last(DAY, now)
    figure = _course(context, _GAUGES[topic], span)
    return replace(typed, topic=topic, figure=figure, span=span, score=_SETTLED)


def _course(context: AnswerContext, gauge: Gauge, span: times.Span) -> str:
    vitals = context.vitals
    hours, values = stored_records.columns(context.golem.pk, Hour, "at", gauge.field)
    present = getattr(vitals, gauge.field)
    readings = sorted([*zip(hours, values, strict=True), (vitals.at, present)])
    within = [value for at, value in readings if span.start <= at <= span.end]
    if not within:
        return unborn(context.golem).text
    born, now = context.golem.born_at, vitals.at
    if span.start < born and span.end >= now:
        span = span._replace(name="Since my birth")
    if gauge.field == "emotion":
        usual = Counter(within).most_common(1)[0][0]
        return (
            f"{span.name} I was most often {FEELING[usual]}, by my hourly records. Now I feel"
            f" {FEELING[present]}."
        )
    (began, first), (ended, last) = (
        next((each for each in reversed(readings) if each[0] <= at + LATE_CLOSE), readings[0])
        for at in (span.start, span.end)
    )
    name = true_name(span, began, ended, born=born, now=now)
    start, end, latest = map(gauge.shown, (first, last, present))
    way = "rose" if last > first else "fell"
    moved = f"began and ended at {end}" if start == end else f"{way} from {start} to {end}"
    return told(
        f"{name} {gauge.name} {moved}.", f"It is {latest} now." if span.end < vitals.at else None
    )
