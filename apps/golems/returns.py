"""A life's trading, hour by hour, as an index that neither deposits nor purse size can move."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import fsum, sqrt
from typing import NamedTuple

from apps.golems import stored_records
from apps.golems.mind.protocol.records import Hour

HOURS_A_YEAR = 365 * 24


class Point(NamedTuple):
    at: int
    trading_return: float
    price: float
    accuracy: float


def hourly(golem_id: int) -> list[Point]:
    return list(map(Point, *stored_records.columns(golem_id, Hour, *Point._fields)))


def moves_between(returns: Iterable[float]) -> list[float]:
    return [(1 + after) / (1 + before) - 1 for before, after in pairwise(returns)]


def sharpe(points: Sequence[Point]) -> float | None:
    return sharpe_of(moves_between(point.trading_return for point in points))


def sharpe_of(moves: Sequence[float]) -> float | None:
    """Annualised from hours. There is none under a day, or for one that has staked nothing."""
    if len(moves) < 24:
        return None
    mean = fsum(moves) / len(moves)
    variance = fsum((move - mean) ** 2 for move in moves) / len(moves)
    return mean / sqrt(variance) * sqrt(HOURS_A_YEAR) if variance > 1e-18 else None


def alpha(points: Sequence[Point]) -> float:
    """Its return less that of buying ETH at the first point and holding it."""
    first, last = points[0], points[-1]
    return (1 + last.trading_return) / (1 + first.trading_return) - last.price / first.price
