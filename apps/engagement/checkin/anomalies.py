"""What breaks a Golem's own recent pattern: spikes, quickening clocks and falling confidence."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from apps.golems import stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.records import Hour, PlaybookLine, PlaybookRevision
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem

HOURS_READ = 49
SPIKE = 5  # times the median step
FALLING = 0.25  # of confidence: more than any one loss takes

_LEAST_STEPS = 8
_LATELY_HOURS = 6
_SPIKE_IS_NEWS_FOR_HOURS = 3
# The least fall in six hours that is worth a word. Its grip wavers far more than its purse.
_CLOCKS = {"economic": ("Its money", 0.02), "epistemic": ("Its grip on the market", 0.15)}


class Anomaly(NamedTuple):
    subject: str  # price, confidence, or the name of a clock
    sentence: str


def spikes(steps: Sequence[float]) -> set[int]:
    """The places of the steps that are far larger than is usual among them."""
    usual = median(map(abs, steps)) if len(steps) >= _LEAST_STEPS else 0
    return {place for place, step in enumerate(steps) if usual and abs(step) >= SPIKE * usual}


def steps_of(values: Sequence[float]) -> list[float]:
    return [after - before for before, after in pairwise(values)]


def is_quickening(values: Sequence[float], least_fall: float) -> bool:
    """Whether an hourly clock has lately fallen twice as fast as it did before."""
    before = values[:-_LATELY_HOURS]
    if len(before) <= _LATELY_HOURS:
        return False
    # Rises are left out, or one feeding would make the ordinary rent look like a collapse.
    usual = sum(max(0.0, -step) for step in steps_of(before)) / (len(before) - 1) * _LATELY_HOURS
    return before[-1] - values[-1] >= max(least_fall, 2 * usual)


def anomalies(golem: Golem, hours: Sequence[Hour]) -> list[Anomaly]:
    """`hours` are the latest, oldest first."""
    found = []
    for clock, (name, least_fall) in _CLOCKS.items():
        values = [getattr(hour, clock) for hour in hours]
        if is_quickening(values, least_fall):
            then, now = values[-1 - _LATELY_HOURS], values[-1]
            text = f"{name} is going faster: from {then:.0%} to {now:.0%} in six hours."
            found.append(Anomaly(clock, text))
    return [*found, *_price_spike(hours), *_lost_faith(golem)]


def _price_spike(hours: Sequence[Hour]) -> list[Anomaly]:
    moves = [after.price / before.price - 1 for before, after in pairwise(hours) if before.price]
    recent = [moves[at] for at in spikes(moves) if at >= len(moves) - _SPIKE_IS_NEWS_FOR_HOURS]
    if not recent:
        return []
    move = max(recent, key=abs)
    times = abs(move) / median(map(abs, moves))
    return [Anomaly("price", f"ETH {words.moved(move)} in an hour, {times:.0f} times the usual.")]


def _lost_faith(golem: Golem) -> list[Anomaly]:
    vitals = golem.vitals
    revisions = stored_records.rows(golem.pk, PlaybookRevision).filter(at__lte=vitals.at - DAY)
    yesterday = {
        line.heuristic_id: line.confidence
        for revision in stored_records.shaped(PlaybookRevision, revisions[:1])
        for line in revision.lines
    }

    def fall(line: PlaybookLine) -> float:
        return yesterday.get(line.heuristic_id, 0) - line.confidence

    worst = max(vitals.playbook, key=fall, default=None)
    if worst is None or fall(worst) < FALLING:
        return []
    then = yesterday[worst.heuristic_id]
    text = f"It is losing faith in “{worst.title}”: {then:.0%} to {worst.confidence:.0%} in a day."
    return [Anomaly("confidence", text)]
