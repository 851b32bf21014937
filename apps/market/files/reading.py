"""Turns a table into candles, reporting by line whatever cannot be one."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise

from apps.common.errors import Refusal
from apps.market.files.columns import Columns
from apps.market.files.numbers import BLANKS, find_decimal_mark, is_number, parse_number
from apps.market.files.table import Row, Table
from apps.market.files.times import find_day_order, is_time, parse_time
from apps.market.series import Series

FAULTS_SHOWN = 5
_SUMMARY = re.compile(r"total|sum|average|mean|median|count|min|max|highest|lowest", re.IGNORECASE)
_NAMES = ("open", "high", "low", "close")


@dataclass(frozen=True)
class Reading:
    candles: Series
    gaps: int
    missing: int  # candles, in all the gaps together
    repeats: int  # rows dropped for repeating another exactly


class _Faults:
    def __init__(self) -> None:
        self._shown: list[str] = []
        self._count = 0

    def add(self, fault: str) -> None:
        self._count += 1
        if self._count <= FAULTS_SHOWN:
            self._shown.append(fault)

    def refuse_if_any(self) -> None:
        if more := self._count - len(self._shown):
            self._shown.append(f"and {more} more")
        if self._shown:
            raise Refusal("; ".join(self._shown))


def read_candles(table: Table, columns: Columns) -> Reading:
    faults = _Faults()
    places, times, values = _read_rows(table, columns, faults)
    order = sorted(range(len(times)), key=times.__getitem__)
    kept = order[:1]
    for at in order[1:]:
        if times[at] != times[kept[-1]]:
            kept.append(at)
        elif any(column[at] != column[kept[-1]] for column in values):
            faults.add(
                f"{table.unit}s {places[kept[-1]]} and {places[at]} give different candles"
                f" for {datetime.fromtimestamp(times[at], UTC):%Y-%m-%d %H:%M:%S}"
            )
    faults.refuse_if_any()
    if len(kept) < 2:
        raise Refusal("it takes two candles or more to tell how long each is")

    steps = Counter(times[b] - times[a] for a, b in pairwise(kept))
    interval = min(steps, key=lambda step: (-steps[step], step))
    if all(step % min(steps) == 0 for step in steps) and 20 * steps[min(steps)] > len(kept):
        interval = min(steps)  # a thin market: more gaps than neighbours
    for a, b in pairwise(kept):
        # Months, and days across a change of clocks, run a little short.
        if times[b] - times[a] < 0.85 * interval:
            faults.add(
                f"{table.unit} {places[b]} opens {times[b] - times[a]} s after"
                f" {table.unit} {places[a]}, but candles here last {interval} s"
            )
    faults.refuse_if_any()

    gaps = {step: count for step, count in steps.items() if step > 1.5 * interval}
    opens_at = (times[at] - (interval if columns.time_is_close else 0) for at in kept)
    return Reading(
        Series(interval, opens_at, (map(column.__getitem__, kept) for column in values)),
        gaps=sum(gaps.values()),
        missing=sum((round(step / interval) - 1) * count for step, count in gaps.items()),
        repeats=len(order) - len(kept),
    )


def _read_rows(
    table: Table, columns: Columns, faults: _Faults
) -> tuple["array[int]", "array[int]", list["array[float]"]]:
    mark = find_decimal_mark(
        (cell for row in _body(table, columns) for cell in _figures(row, columns)),
        point_is_decimal=table.point_is_decimal,
    )
    places, written_times = array("q"), []
    values = [array("d") for _ in range(5)]
    for row in _body(table, columns):
        try:
            candle = _values(_figures(row, columns), mark)
        except Refusal as fault:
            faults.add(f"{table.unit} {row.number}: {fault}")
            continue
        places.append(row.number)
        written_times.append(_written_time(row, columns))
        for column, value in zip(values, candle, strict=True):
            column.append(value)

    day_first = find_day_order(written_times)
    times = array("q")
    for place, written in zip(places, written_times, strict=True):
        time = parse_time(written, day_first=day_first, zone=columns.zone)
        if time is None:
            faults.add(f"{table.unit} {place}: {written[:40]!r} is not a time that can be read")
        times.append(time or 0)
    faults.refuse_if_any()
    return places, times, values


def _body(table: Table, columns: Columns) -> Iterator[Row]:
    """The rows that claim to be candles: not notes, totals, repeated headings or empty periods."""
    width = 1 + max(*columns.time, *columns.prices, columns.volume or 0)
    for row in table.rows():
        if row.number < columns.first_row:
            continue
        row.cells.extend([""] * (width - len(row.cells)))
        prices = [row.cells[at] for at in columns.prices]
        time = _written_time(row, columns)
        if time[:1].isdigit() and prices[-1][:1].isdigit():
            yield row
        elif _SUMMARY.search(time):
            continue
        elif any(map(is_number, prices)) or (
            is_time(time) and not all(cell.lower() in BLANKS for cell in prices)
        ):
            yield row


def _written_time(row: Row, columns: Columns) -> str:
    return " ".join([row.cells[at] for at in columns.time])


def _figures(row: Row, columns: Columns) -> list[str]:
    volume = "" if columns.volume is None else row.cells[columns.volume]
    return [*(row.cells[at] for at in columns.prices), "0" if volume.lower() in BLANKS else volume]


def _values(cells: list[str], mark: str) -> list[float]:
    values = []
    for name, cell in zip((*_NAMES, "volume"), cells, strict=True):
        value = parse_number(cell, mark)
        if value is None:
            raise Refusal(f"the {name}, {cell[:40]!r}, is not a number")
        values.append(value)
    open_, high, low, close, volume = values
    if not 0 < low <= min(open_, close) <= max(open_, close) <= high or volume < 0:
        written = ", ".join(f"{name} {cell}" for name, cell in zip(_NAMES, cells, strict=False))
        raise Refusal(f"no candle has {written}" + (f", volume {cells[4]}" if volume < 0 else ""))
    return values
