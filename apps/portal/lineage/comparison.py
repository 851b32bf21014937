"""Each generation beside the fixed rule, and each heir beside its twin."""

from collections.abc import Sequence
from typing import NamedTuple

from apps.golems.mind.protocol.portfolio import ForecastRecord
from apps.golems.mind.protocol.terms import HOUR
from apps.golems.models import Checkpoint, Golem
from apps.trials.models import Twin


class Bars(NamedTuple):
    """Shares of the longest bar in the chart."""

    own: float
    other: float


class Forecasts(NamedTuple):
    golem: Golem
    record: ForecastRecord | None
    bars: Bars | None


class Mistakes(NamedTuple):
    """With a twin, both amounts are for the `seconds` that both have lived."""

    golem: Golem
    own: int
    twins: int | None
    seconds: int
    note: str
    bars: Bars = Bars(0, 0)


class Comparison(NamedTuple):
    forecasts: list[Forecasts]
    mistakes: list[Mistakes]

    @property
    def paired(self) -> list[Mistakes]:
        return [each for each in self.mistakes if each.twins is not None]

    @property
    def heirs_lost(self) -> int:
        return sum(each.own for each in self.paired)

    @property
    def twins_lost(self) -> int:
        return sum(each.twins or 0 for each in self.paired)


_NOTES = {
    Twin.Status.DIED_FIRST: "Its twin died then.",
    Twin.Status.STOPPED: "Its twin could not be lived further.",
}


def compare(line: Sequence[Golem]) -> Comparison:
    """`line` has its vitals, the eldest first."""
    ids = [golem.pk for golem in line]
    twins = Twin.objects.defer("state", "entries").in_bulk(ids)
    upgraded = set(Checkpoint.objects.filter(pk__in=ids).values_list("pk", flat=True))
    rows = [_mistakes(golem, twins.get(golem.pk), golem.pk in upgraded) for golem in line]
    most = max((amount for row in rows for amount in (row.own, row.twins or 0)), default=0)
    scale = max(most, 1)
    scaled = [row._replace(bars=Bars(row.own / scale, (row.twins or 0) / scale)) for row in rows]
    return Comparison(_forecasts(line), scaled)


def _forecasts(line: Sequence[Golem]) -> list[Forecasts]:
    records = [golem.vitals.volatility for golem in line]
    scores = [(each.score or 0, each.fixed_rule_score or 0) if each else (0, 0) for each in records]
    most = max(map(max, scores), default=0)
    return [
        Forecasts(golem, record, Bars(own / most, fixed / most) if fixed else None)
        for golem, record, (own, fixed) in zip(line, records, scores, strict=True)
    ]


def _mistakes(golem: Golem, twin: Twin | None, is_upgraded: bool) -> Mistakes:
    vitals = golem.vitals
    if twin and twin.hours_compared:
        is_whole = twin.status == Twin.Status.FINISHED
        seconds = vitals.age_seconds if is_whole else twin.hours_compared * HOUR
        note = _NOTES.get(Twin.Status(twin.status), "")
        if vitals.on_chain:
            note += " Its twin is on paper, where costs and venues differ."
        return Mistakes(golem, twin.heir_mistakes, twin.mistakes, seconds, note)
    if golem.parent_id is None:
        note = "It inherited nothing, so it needs no twin."
    elif is_upgraded or (twin and twin.status != Twin.Status.LIVING):
        note = "No twin could be lived beside it."
    else:
        note = "Its twin has not yet been lived."
    return Mistakes(golem, vitals.portfolio.mistakes, None, vitals.age_seconds, note)
