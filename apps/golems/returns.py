"""A life's results, hour by hour, as an index that neither deposits nor purse size can move."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum, sqrt
from typing import NamedTuple

from apps.golems import stored_records
from apps.golems.mind.protocol.portfolio import sharpe_margin
from apps.golems.mind.protocol.records import Hour
from apps.golems.mind.protocol.terms import HOUR, YEAR


class Point(NamedTuple):
    at: int
    trading_return: float
    price: float
    lending_return: float = 0.0
    position: int = 0
    in_ranges: int = 0


class Sharpe(NamedTuple):
    """A yearly Sharpe ratio over lending, with the time that it was measured over."""

    ratio: float
    seconds: int

    @property
    def margin(self) -> float:
        return sharpe_margin(self.seconds)

    @property
    def discounted(self) -> float:
        """What to rank by: the ratio if a year at zero is counted too.

        That is the estimate of someone who expects true ratios to lie about 1 from zero.
        """
        return self.ratio * self.seconds / (self.seconds + YEAR)

    @property
    def may_be_luck(self) -> bool:
        return abs(self.ratio) <= self.margin

    def __str__(self) -> str:
        return f"{self.ratio:+z.1f} ± {self.margin:.1f}".replace("-", "−")


def hourly(golem_id: int, **lookups: object) -> list[Point]:
    return list(map(Point, *stored_records.columns(golem_id, Hour, *Point._fields, **lookups)))


def move_over_lending(before: Point | Hour, after: Point | Hour) -> float:
    """Interest has no swings, and would make any Sharpe ratio look splendid."""
    move = (1 + after.trading_return) / (1 + before.trading_return)
    return move - (1 + after.lending_return) / (1 + before.lending_return)


def sharpe(points: Sequence[Point]) -> Sharpe | None:
    """There is none under a day, or for one that has only lent or kept cash."""
    moves = [move_over_lending(*pair) for pair in pairwise(points)]
    if len(moves) < 24 or not any(point.position or point.in_ranges for point in points):
        return None
    mean = fsum(moves) / len(moves)
    variance = fsum((move - mean) ** 2 for move in moves) / len(moves)
    if variance <= 1e-18:
        return None
    return Sharpe(mean / sqrt(variance) * sqrt(YEAR / HOUR), len(moves) * HOUR)


def alpha(points: Sequence[Point]) -> float:
    """Its return less that of buying ETH at the first point and holding it."""
    first, last = points[0], points[-1]
    return (1 + last.trading_return) / (1 + first.trading_return) - last.price / first.price
