"""Turns rows into a series of candles, counting each repair and refusing what has none."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum
from itertools import pairwise

from apps.common.errors import Refusal
from apps.market.files import grid
from apps.market.files.columns import Columns
from apps.market.files.rows import Faults, Rows, is_near_range
from apps.market.series import Series

_OPEN, _HIGH, _LOW, _CLOSE, _VOLUME = range(5)
_CLOCK_ADVICE = "if these are local times across a change of clocks, give --zone, as Europe/Athens"


class Repair(Enum):
    UNFINISHED_REPLACED = "Unfinished candles replaced by their finished form"
    TRAILING_QUOTES_DROPPED = "Trailing live quotes dropped"
    TIMES_SNAPPED = "Times moved onto the grid"
    ROWS_MERGED = "Rows merged into the candle that they fall in"
    RANGES_WIDENED = "Ranges widened to hold an open or a close"


@dataclass(frozen=True)
class PriceFile:
    candles: Series
    gaps: int
    missing: int  # candles, in all the gaps together
    repeats: int  # rows dropped for repeating another exactly
    repairs: Counter[Repair]
    columns: Columns
    times_were_ends: bool


def read_candles(rows: Rows, columns: Columns) -> PriceFile:
    repairs: Counter[Repair] = Counter()
    kept = _one_for_each_time(rows, repairs)
    repeats = len(rows.times) - len(kept) - repairs.total()
    if len(kept) < 2:
        raise Refusal("it takes two candles or more to tell how long each is")
    times = [rows.times[at] for at in kept]
    if grid.is_late_quote(times, is_flat=_is_flat(rows, kept[-1])):
        del kept[-1], times[-1]
        repairs[Repair.TRAILING_QUOTES_DROPPED] += 1
    _widen_ranges(rows, kept, repairs)

    interval = grid.find_interval(times)
    are_ends = columns.time.is_end
    if interval >= 60 and grid.are_last_instants(times):
        are_ends, times = True, [time + -time % 60 for time in times]
    slots = _on_the_grid(rows, kept, times, interval, repairs)
    steps = Counter(b - a for a, b in pairwise(slots))
    gaps = {step: count for step, count in steps.items() if step > 1.5 * interval}
    opens_at = (time - (interval if are_ends else 0) for time in slots)
    values = (map(column.__getitem__, slots.values()) for column in rows.values)
    return PriceFile(
        Series.of_columns(interval, opens_at, values),
        gaps=sum(gaps.values()),
        missing=sum((round(step / interval) - 1) * count for step, count in gaps.items()),
        repeats=repeats,
        repairs=repairs,
        columns=columns,
        times_were_ends=are_ends,
    )


def _is_flat(rows: Rows, at: int) -> bool:
    return rows.values[_HIGH][at] == rows.values[_LOW][at]


def _one_for_each_time(rows: Rows, repairs: Counter[Repair]) -> list[int]:
    """Oldest first."""
    times, faults, clashes = rows.times, Faults(), []
    as_written = range(len(times))[:: -1 if times and times[0] > times[-1] else 1]
    order = sorted(as_written, key=times.__getitem__)
    kept = order[:1]
    for at in order[1:]:
        if times[at] != times[kept[-1]]:
            kept.append(at)
            continue
        before, now = rows.candle(kept[-1]), rows.candle(at)
        if before == now:
            continue
        if _grew_into(before, now) or _grew_into(now, before):
            kept[-1] = at if _grew_into(before, now) else kept[-1]
            repairs[Repair.UNFINISHED_REPLACED] += 1
            continue
        first, second = sorted((rows.places[kept[-1]], rows.places[at]))
        clashes.append(datetime.fromtimestamp(times[at], UTC))
        when = f"{clashes[-1]:%Y-%m-%d %H:%M:%S}"
        faults.add(f"{rows.unit}s {first} and {second} give different candles for {when}")
    is_at_night = all(each.hour < 5 or each.hour == 23 for each in clashes)
    faults.refuse_if_any(_CLOCK_ADVICE if rows.assumes_utc and is_at_night else "")
    return kept


def _grew_into(early: list[float], late: list[float]) -> bool:
    """More trades keep a candle's open, and can only add to its range and its volume."""
    has_more_volume = late[_VOLUME] > early[_VOLUME] or late[_VOLUME] == early[_VOLUME] == 0
    has_its_range = late[_LOW] <= early[_LOW] and early[_HIGH] <= late[_HIGH]
    return early[_OPEN] == late[_OPEN] and has_its_range and has_more_volume


def _widen_ranges(rows: Rows, kept: list[int], repairs: Counter[Repair]) -> None:
    faults, last_close = Faults(), None
    opens, highs, lows, closes, _ = rows.values
    for at in kept:
        open_, high, low, close = opens[at], highs[at], lows[at], closes[at]
        if not (low <= open_ <= high and low <= close <= high):
            if open_ != last_close and not is_near_range(open_, low, high):
                written = f"open {open_:.10g}, high {high:.10g}, low {low:.10g}, close {close:.10g}"
                faults.add(f"{rows.place(at)}: no candle has {written}")
            highs[at], lows[at] = max(high, open_, close), min(low, open_, close)
            repairs[Repair.RANGES_WIDENED] += 1
        last_close = close
    faults.refuse_if_any()


def _on_the_grid(
    rows: Rows, kept: list[int], times: list[float], interval: int, repairs: Counter[Repair]
) -> dict[int, int]:
    """The row for each time, oldest first."""
    faults, slots = Faults(), dict[int, int]()
    places = grid.snapped(times, interval)
    # A few samples may crowd together. Many would be ticks, which have no one interval.
    is_sampled = 10 * (len(places) - len(set(places))) <= len(places)
    last = -interval

    def runs_off_the_grid(n: int) -> bool:
        beside = (abs(times[m] - times[n]) for m in (n - 1, n + 1) if 0 <= m < len(times))
        return places[n] != round(times[n]) and interval in map(round, beside)

    for n, (at, place) in enumerate(zip(kept, places, strict=True)):
        repairs[Repair.TIMES_SNAPPED] += place != round(times[n])
        # Months, and days across a change of clocks, run a little short.
        if place - last >= 0.85 * interval:
            slots[last := place] = at
        elif (is_sampled and _is_flat(rows, at) and _is_flat(rows, kept[n - 1])) or any(
            map(runs_off_the_grid, (n - 1, n))
        ):
            _merge(rows, slots[last], at)
            repairs[Repair.ROWS_MERGED] += 1
        else:
            faults.add(
                f"{rows.place(at)} opens {times[n] - times[n - 1]:.0f} s after"
                f" {rows.place(kept[n - 1])}, but candles here last {interval} s"
            )
    faults.refuse_if_any()
    if len(slots) < 2:
        raise Refusal("it takes two candles or more to tell how long each is")
    return slots


def _merge(rows: Rows, into: int, later: int) -> None:
    _, highs, lows, closes, volumes = rows.values
    highs[into], lows[into] = max(highs[into], highs[later]), min(lows[into], lows[later])
    closes[into], volumes[into] = closes[later], volumes[into] + volumes[later]
