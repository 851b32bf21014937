"""Hours and days: returns, accuracy and seasons."""

from apps.achievements.life_reading import LifeReading, on
from apps.golems import returns, stored_records
from apps.golems.mind.protocol.events.life import DayEnded, PhaseChanged
from apps.golems.mind.protocol.records import Day, Hour
from apps.golems.mind.protocol.terms import PHASES

_ROUNDING = 2e-6  # of the stored returns
_DEEP = 0.10
_COMPETENT = 0.75
_WEEK = 7
_LEAST_TRADES, _LEAST_ALPHA = 10, 0.02
_LEAST_PREDICTIONS, _ONE_POINT = 5_000, 0.01
_STORMY, _STILL, _WINTER = 0.8, 0.2, -0.15
_DECLINING = PHASES.index("declining")


@on(Hour)
def _returned(life: LifeReading, hour: Hour) -> None:
    memory, index = life.memory, 1 + hour.trading_return
    # Over lending, or every day with cash lent would count as a gain.
    memory.last_return = hour.trading_return - hour.lending_return
    life.note("return", round(100 * hour.trading_return, 4))
    if index >= memory.peak:
        if memory.sunk_deep:
            life.feat("back_from_the_deep")
        memory.peak = index
    elif round(1 - index / memory.peak, 6) >= _DEEP:
        memory.sunk_deep = True


@on(Hour)
def _weathered(life: LifeReading, hour: Hour) -> None:
    memory = life.memory
    if memory.turned_hour is not None:
        life.note("hours_past_a_turn", hour.id - memory.turned_hour)
    elif memory.regime not in (None, hour.regime):
        memory.turned_hour = hour.id
    memory.regime = hour.regime
    memory.declined_today |= PHASES.index(hour.phase) >= _DECLINING


@on(PhaseChanged)
def _declined(life: LifeReading, event: PhaseChanged) -> None:
    life.memory.declined_today |= PHASES.index(event.phase) >= _DECLINING


@on(Hour)
def _kept_vigil(life: LifeReading, hour: Hour) -> None:
    for vigil in life.memory.vigils:
        if hour.at >= vigil.due_at and hour.price <= vigil.price:
            life.feat(vigil.feat)
    life.memory.vigils = [vigil for vigil in life.memory.vigils if hour.at < vigil.due_at]


@on(Hour)
def _learned(life: LifeReading, hour: Hour) -> None:
    # The first record is of its birth, when its accuracy is a guess.
    if life.memory.competent or hour.id == 1 or hour.accuracy < _COMPETENT:
        return
    life.memory.competent = True
    theirs = stored_records.rows(life.golem.parent_id or 0, Hour, accuracy__gte=_COMPETENT)
    parent = theirs.filter(number__gt=1).last()
    if parent and 2 * (hour.id - 1) <= parent.number - 1:
        life.feat("quick_study")


@on(DayEnded)
def _measured(life: LifeReading, event: DayEnded) -> None:
    day = life.record(Day, event.day_id)
    claim = day.target_coverage or 0
    if day.predictions >= _LEAST_PREDICTIONS and round(abs(day.coverage - claim), 4) <= _ONE_POINT:
        life.feat("true_measure")


@on(DayEnded)
def _looked_back_a_week(life: LifeReading, event: DayEnded) -> None:
    if event.day_id < _WEEK or {"sharp_edge", "better_than_holding"} <= life.earned:
        return
    golem_id, last = life.golem.pk, life.memory.hours_read
    points = returns.hourly(golem_id, number__range=(last - 24 * _WEEK, last))
    sharpe = returns.sharpe(points)
    life.streak("sharp_days", holds=sharpe is not None and sharpe.ratio > 1)
    days = stored_records.numbered(golem_id, Day, range(event.day_id - _WEEK + 1, event.day_id + 1))
    trades = sum(day.trades for day in days.values())
    if trades >= _LEAST_TRADES and returns.alpha(points) >= _LEAST_ALPHA:
        life.feat("better_than_holding")


@on(DayEnded)
def _lived_a_season(life: LifeReading, event: DayEnded) -> None:
    memory, season = life.memory, life.almanac.at(life.at)
    gained = memory.last_return > memory.dawn_return + _ROUNDING
    if gained and season.month_rank > _STORMY:
        life.count("storm_days")
    if gained and season.month_rank < _STILL:
        life.count("still_days")
    if season.month_move < _WINTER and not memory.declined_today:
        life.count("winter_days")
    memory.dawn_return, memory.declined_today = memory.last_return, False
