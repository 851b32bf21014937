"""Any length of time away, told in one sentence and a handful of lines."""

from typing import NamedTuple, cast

from django.db.models import Count, Max

from apps.engagement.checkin.visits import PageVisit
from apps.events.models import GolemEvent
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events import art, conduct, learning, life
from apps.golems.mind.protocol.terms import HOUR

HIGHLIGHTS = 5

_NEWBORN_SECONDS = 6 * HOUR  # so short a life needs no summary
# Weightiest first. Any other notable event ranks after these.
_WEIGHTS = [
    kind.type
    for kind in (
        life.Died,
        art.BurnProposed,
        conduct.ApprovalRequested,
        life.PhaseChanged,
        conduct.TradingHalted,
        life.Senescence,
        life.MilestoneReached,
        learning.BloodstainPriced,
        conduct.SteerEnded,
        learning.HeuristicPromoted,
        learning.InsightFormed,
        art.Paid,
        conduct.Swapped,
        learning.DreamEnded,
    )
]


class Absence(NamedTuple):
    seconds: int
    sentence: str
    events: int
    highlights: list[tuple[GolemEvent, int]]  # the latest of a kind, and how many came before it
    pnl: int
    fed: int
    earned: int | None  # changes, as is the next. A first visit has nothing to measure them from.
    vitality: float | None


def absence(golem_id: int, visit: PageVisit) -> Absence | None:
    """None if nothing of note happened."""
    left, returned = visit.left, visit.returned
    if visit.is_first and returned.at - left.at < _NEWBORN_SECONDS:
        return None
    missed = GolemEvent.objects.after(golem_id, left.sequence, through=returned.sequence)
    events = missed.notable().exclude(type=life.Booted.type)
    kinds = list(events.order_by().values_list("type").annotate(Count("pk"), Max("sequence")))
    if not kinds:
        return None
    # The latest day's card has a place of its own.
    told = [kind for kind in kinds if kind[0] != life.DayEnded.type]
    told.sort(key=lambda kind: (_weight(kind[0]), -kind[2]))
    earlier = {sequence: count - 1 for _, count, sequence in told[:HIGHLIGHTS]}
    chosen = GolemEvent.objects.filter(golem_id=golem_id, sequence__in=earlier)
    feedings = events.of(conduct.Fed)
    return Absence(
        seconds=returned.at - left.at,
        sentence=_sentence(visit),
        events=sum(count for _, count, _ in kinds),
        highlights=[
            (event, earlier[event.sequence])
            for event in sorted(chosen, key=lambda event: _weight(event.type))
        ],
        pnl=returned.pnl - left.pnl,
        fed=sum(cast(conduct.Fed, each.payload).amount for each in feedings),
        earned=None if left.earned is None else (returned.earned or 0) - left.earned,
        vitality=None if left.vitality is None else (returned.vitality or 0) - left.vitality,
    )


def _weight(name: str) -> int:
    return _WEIGHTS.index(name) if name in _WEIGHTS else len(_WEIGHTS)


def _sentence(visit: PageVisit) -> str:
    left, returned = visit.left, visit.returned
    if not left.alive:
        return "What it left behind is still at work."
    deeds = [
        deed.format(words.count(number, noun, plural))
        for deed, number, noun, plural in (
            ("tested {}", returned.predictions - left.predictions, "prediction", ""),
            ("had {}", returned.dreams - left.dreams, "dream", ""),
            ("formed {}", returned.insights - left.insights, "insight", ""),
            ("saw {} come true", returned.validated - left.validated, "guess", "guesses"),
            ("closed {}", returned.trades - left.trades, "trade", ""),
            ("set {} in the pool", returned.ranges - left.ranges, "range", ""),
        )
        if number
    ]
    text = f"In {words.span(returned.at - left.at)} it {words.listed(deeds) or 'lay still'}."
    if not returned.alive:
        text += " Then its life ended."
    elif returned.phase != left.phase:
        text += f" It went from {left.phase.title()} to {returned.phase.title()}."
    return text
