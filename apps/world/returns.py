"""A life's trading, hour by hour, as an index that neither deposits nor purse size can move."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum, sqrt
from typing import NamedTuple

from apps.golems import archive
from apps.golems.mind.records import Hour

HOURS_A_YEAR = 365 * 24


class Point(NamedTuple):
    at: int
    trading_return: float
    price: float
    accuracy: float


def hourly(golem_id: int) -> list[Point]:
    return list(map(Point, *archive.columns(golem_id, Hour, *Point._fields)))


def sharpe(points: Sequence[Point]) -> float | None:
    """Annualised. There is none under a day, or for one that has staked nothing."""
    moves = [(1 + b.trading_return) / (1 + a.trading_return) - 1 for a, b in pairwise(points)]
    if len(moves) < 24:
        return None
    mean = fsum(moves) / len(moves)
    variance = fsum((move - mean) ** 2 for move in moves) / len(moves)
    return mean / sqrt(variance) * sqrt(HOURS_A_YEAR) if variance > 1e-18 else None


def alpha(points: Sequence[Point]) -> float:
    """Its return less that of buying ETH at the first point and holding it."""
    first, last = points[0], points[-1]
    return (1 + last.trading_return) / (1 + first.trading_return) - last.price / first.price
