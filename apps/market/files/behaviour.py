"""Telling the columns of a table that has no heading by how their numbers behave."""

from itertools import pairwise, permutations
from statistics import median

from apps.common.errors import Refusal
from apps.market.files.numbers import find_decimal_mark, is_number, parse_number
from apps.market.files.table import Row, Table
from apps.market.files.times import parse_time

Order = tuple[int, int, int, int]  # the columns of open, high, low and close
Values = dict[int, list[float]]


def prices_and_volume(
    table: Table, body: list[Row], time: tuple[int, ...]
) -> tuple[Order, int | None]:
    body = sorted(body, key=lambda row: parse_time(" ".join(row.cells[at] for at in time)) or 0)
    # By most rows, so that one damaged cell cannot shift every column.
    numeric = [
        at
        for at in range(max(time) + 1, len(body[0].cells))
        if 2 * sum(is_number(row.cells[at]) for row in body) >= len(body)
    ]
    if len(numeric) == 1:
        return (numeric[0], numeric[0], numeric[0], numeric[0]), None
    figures = (row.cells[at] for row in body for at in numeric)
    mark = find_decimal_mark(figures, point_is_decimal=table.point_is_decimal)
    values = {at: [parse_number(row.cells[at], mark) or 0.0 for row in body] for at in numeric}
    order = _prices(values)
    if order is None:
        raise Refusal(
            "no heading names the prices, and no four columns behave as open, high, low and close;"
            " add the heading time,open,high,low,close,volume"
        )
    volumes = (at for at in numeric if at > max(order) and not _is_a_price(at, order, values))
    return order, next(volumes, None)


def _prices(values: Values) -> Order | None:
    """The first four neighbours of a like size, in the order that makes most of them candles."""
    columns = list(values)
    for first in range(len(columns) - 3):
        window = columns[first : first + 4]
        rows = list(zip(*(values[at] for at in window), strict=True))
        if median(min(row) / (max(row) or 1) for row in rows) < 0.5:
            continue
        open_, high, low, close = max(permutations(window), key=lambda o: _possible(o, values))
        if 2 * _possible((open_, high, low, close), values) <= len(rows):
            return None
        # A candle opens where the last one closed.
        if 2 * _jumps(values[close], values[open_]) < _jumps(values[open_], values[close]):
            return close, high, low, open_
        return open_, high, low, close
    return None


def _possible(order: tuple[int, ...], values: Values) -> int:
    candles = zip(*(values[at] for at in order), strict=True)
    return sum(low <= min(o, c) and max(o, c) <= high for o, high, low, c in candles)


def _jumps(opens: list[float], closes: list[float]) -> float:
    steps = pairwise(zip(opens, closes, strict=True))
    return median([abs(after[0] - before[1]) for before, after in steps] or [0])


def _is_a_price(at: int, order: Order, values: Values) -> bool:
    """A column that stays within the candle, such as a mean price, is no volume."""
    rows = zip(values[order[2]], values[at], values[order[1]], strict=True)
    return all(value == 0 or low <= value <= high for low, value, high in rows)
