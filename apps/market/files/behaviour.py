"""Telling the columns of a table that has no heading by how their numbers behave."""

from collections.abc import Collection
from itertools import pairwise, permutations
from statistics import median

from apps.common.errors import Refusal
from apps.market.files.headings import Heading
from apps.market.files.numbers import is_number, parse_number

Order = tuple[int, int, int, int]  # the columns of open, high, low and close
Values = dict[int, list[float]]


def sample_values(heading: Heading, times: list[int], mark: str) -> Values:
    """The columns of numbers, oldest first. By most rows, so that a damaged cell shifts none."""
    order = sorted(range(len(times)), key=times.__getitem__)
    columns = {at: heading.cells(at) for at in range(heading.width)}
    return {
        at: [parse_number(cells[row], mark) or 0.0 for row in order]
        for at, cells in columns.items()
        if 2 * sum(map(is_number, cells)) >= len(cells)
    }


def find_prices(values: Values) -> Order:
    if len(values) == 1:
        (only,) = values
        return only, only, only, only
    if order := _prices(values):
        return order
    raise Refusal(
        "no heading names the prices, and no four columns behave as open, high, low and close;"
        " add the heading time,open,high,low,close,volume, or name them with --column close=NUMBER"
    )


def has_prices(values: Values) -> bool:
    return _prices(values) is not None


def find_volume(values: Values, order: Order, times: Collection[int]) -> int | None:
    """The first column after the prices that can be a volume."""
    later = [at for at in values if at > max(order) and _can_be_volume(values[at], times)]
    later = [at for at in later if not (any(values[at]) and _is_a_price(at, order, values))]
    if later and len(set(values[later[0]])) == 1:
        # What follows an empty volume is a count of trades or a spread, and those are whole.
        fractional = (at for at in later[1:] if any(value % 1 for value in values[at]))
        return next(fractional, later[0] if any(values[later[0]]) else None)
    return later[0] if later else None


def is_in_dollars(volume: list[float], base: list[float], prices: list[float]) -> bool:
    rows = [(v, b * price) for v, b, price in zip(volume, base, prices, strict=True) if v]
    return 2 * sum(0.9 * v < worth < 1.1 * v for v, worth in rows) > len(rows)


def _can_be_volume(column: list[float], times: Collection[int]) -> bool:
    counts_rows = len(column) > 5 and {abs(b - a) for a, b in pairwise(column)} == {1}
    first = min(times)
    is_a_time = any(abs(column[0] / unit - first) <= 31 * 86_400 for unit in (1, 1e3, 1e6, 1e9))
    is_a_time = is_a_time and column == sorted(column)
    return not (counts_rows or is_a_time or 10 * sum(value < 0 for value in column) > len(column))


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
