"""Lending, ranges, and what it learns about them and about volatility."""

from apps.achievements.life_reading import LifeReading, on
from apps.golems.mind.protocol.events.life import DayEnded
from apps.golems.mind.protocol.events.portfolio import HabitChanged, Lent, RangeClosed
from apps.golems.mind.protocol.records import Day, Hour

_SKILFUL = 0.1


@on(Lent)
def _lent(life: LifeReading, event: Lent) -> None:
    life.feat("idle_hands")


@on(Hour)
def _spread(life: LifeReading, hour: Hour) -> None:
    if hour.lent and hour.position and hour.in_ranges:
        life.feat("three_baskets")


@on(RangeClosed)
def _closed_a_range(life: LifeReading, event: RangeClosed) -> None:
    if event.against_holding > 0:
        life.feat("paid_its_way")


@on(HabitChanged)
def _saw_through_the_fees(life: LifeReading, event: HabitChanged) -> None:
    if event.curbed and event.habit == "narrow_range":
        life.feat("fools_gold")


@on(DayEnded)
def _forecast_well(life: LifeReading, event: DayEnded) -> None:
    skill = life.record(Day, event.day_id).forecast_skill or 0
    life.streak("skilful_days", holds=skill >= _SKILFUL)
