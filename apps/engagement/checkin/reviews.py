"""The daily card and the weekly review, worked out from a life's records."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from apps.golems import stored_records
from apps.golems.mind.protocol.confidence import HALF_LIFE_DAYS
from apps.golems.mind.protocol.records import Day, Entry, Hour, Hypothesis
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem

WEEK_DAYS = 7

_STEADY_WITHIN = 0.0025


class DailyCard(NamedTuple):
    day: Day
    accuracy_change: float | None  # since the day before
    came_true: list[Hypothesis]
    clocks: list[tuple[str, float, float]]  # each with its reading at dusk, and its change


def card(golem: Golem, number: int) -> DailyCard | None:
    days = stored_records.numbered(golem.pk, Day, (number - 1, number))
    day, before = days.get(number), days.get(number - 1)
    if day is None:
        return None
    began = before.at if before else golem.born_at
    ends = stored_records.rows(golem.pk, Hour).filter(at__in=(began, day.at))
    dusk, *_, dawn = stored_records.shaped(Hour, ends)
    came_true = stored_records.newest(
        golem.pk, Hypothesis, status="validated", decided_at__gt=began, decided_at__lte=day.at
    )
    clocks = [
        (name, getattr(dusk, name), getattr(dusk, name) - getattr(dawn, name))
        for name in ("economic", "epistemic", "stochastic")
    ]
    return DailyCard(day, day.accuracy - before.accuracy if before else None, came_true, clocks)


def latest_card(golem: Golem) -> DailyCard | None:
    number = golem.vitals.age_seconds // DAY
    # One that dies on the stroke of a day leaves no card for it.
    return (card(golem, number) or card(golem, number - 1)) if number else None


@dataclass(frozen=True)
class DayRange:
    """The figures of some days in a row. There is at least one."""

    days: Sequence[Day]

    def _sum(self, name: str) -> int:
        return sum(getattr(day, name) or 0 for day in self.days)

    @property
    def totals(self) -> dict[str, int]:
        names = "predictions dreams insights hypotheses_validated trades pnl costs thoughts"
        return {name: self._sum(name) for name in names.split()}

    @property
    def accuracy(self) -> float:
        held = sum(day.accuracy * day.predictions for day in self.days)
        return held / max(1, self._sum("predictions"))

    @property
    def interval_score(self) -> float:
        return fmean(day.interval_score for day in self.days)

    @property
    def coverage_error(self) -> float | None:
        """How far, on an average day, its ranges held more or less often than they claimed."""
        errors = [abs(d.coverage - d.target_coverage) for d in self.days if d.target_coverage]
        return fmean(errors) if errors else None

    @property
    def dream_yield(self) -> float | None:
        """Hypotheses that prices validated, for each dream."""
        dreams = self._sum("dreams")
        return self._sum("hypotheses_validated") / dreams if dreams else None

    @property
    def attention_precision(self) -> float | None:
        """The share of its paid thoughts that fell in hours which proved wilder than usual."""
        thoughts = self._sum("thoughts")
        return self._sum("apt_thoughts") / thoughts if thoughts else None

    @property
    def attention_by_chance(self) -> float:
        """What that share would be if it thought at random."""
        return self._sum("wild_hours") / (24 * len(self.days))


class Convergence(NamedTuple):
    before: float
    now: float

    @property
    def trend(self) -> str:
        if abs(self.now - self.before) < _STEADY_WITHIN:
            return "holding steady"
        return "closing in" if self.now < self.before else "drifting away"


class HalfLife(NamedTuple):
    heuristic: Entry
    before: float  # days, as the week began or as the heuristic did
    after: float | None  # None for one that was burned
    is_new: bool


@dataclass(frozen=True)
class Review:
    number: int
    week: DayRange
    previous: DayRange | None
    parent: DayRange | None  # over the same days of its own life
    so_far: DayRange  # from birth to the end of this week
    half_lives: list[HalfLife]

    @property
    def is_whole(self) -> bool:
        return len(self.week.days) == WEEK_DAYS

    @property
    def lengthened(self) -> int:
        """How many heuristics have a longer half-life than they began the week with."""
        return sum((each.after or 0) > each.before for each in self.half_lives)

    @property
    def convergence(self) -> Convergence | None:
        """The coverage error before and now: by weeks, or else by the halves of the first."""
        days, half = self.week.days, len(self.week.days) // 2
        if not (self.previous or half):
            return None
        early = self.previous or DayRange(days[:half])
        late = self.week if self.previous else DayRange(days[half:])
        before, now = early.coverage_error, late.coverage_error
        return None if before is None or now is None else Convergence(before, now)

    @property
    def lead_on_parent(self) -> float | None:
        """How much more of its predictions held, over the days that both of them lived."""
        if self.parent is None:
            return None
        own = DayRange(self.week.days[: len(self.parent.days)])
        return own.accuracy - self.parent.accuracy


def review(golem: Golem, number: int) -> Review | None:
    """Week `number` of the life, or as much of it as has been lived."""
    first, last = (number - 1) * WEEK_DAYS, number * WEEK_DAYS
    days = _days(golem.pk, last)
    week, previous = days[first:], days[max(0, first - WEEK_DAYS) : first]
    if number < 1 or not week:
        return None
    parent = _days(golem.parent_id, len(days))[first:] if golem.parent_id else []
    return Review(
        number,
        DayRange(week),
        DayRange(previous) if previous else None,
        DayRange(parent) if parent else None,
        DayRange(days),
        _half_lives(golem, previous[-1].half_lives if previous else {}, week[-1].half_lives),
    )


def whole_weeks(golem: Golem) -> int:
    return golem.vitals.age_seconds // (WEEK_DAYS * DAY)


def _days(golem_id: int, most: int) -> list[Day]:
    return stored_records.shaped(
        Day, stored_records.rows(golem_id, Day).reverse().filter(number__lte=most)
    )


def _half_lives(golem: Golem, before: dict[int, float], after: dict[int, float]) -> list[HalfLife]:
    entries = stored_records.numbered(golem.pk, Entry, before | after)
    first = HALF_LIFE_DAYS["heuristic"]
    return [
        HalfLife(entry, before.get(key, first), after.get(key), is_new=key not in before)
        for key, entry in entries.items()
    ]
