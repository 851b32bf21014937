"""What a new Golem can expect, from measured lives. Money is micro-USD.

`python -m tests.bench.mind_funding` lives them and writes the file.
"""

from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.terms import HOUR, YEAR, Shape, Strategy

FILE = Path(__file__).with_name("measured_lives.json")


class Life(Shape):
    seconds: int
    outlived_its_period: bool
    interest: int
    living_costs: int
    venue_costs: int  # fees, slippage and gas
    pnl: int


class Spread(NamedTuple):
    least: int
    middle: int
    most: int


class Case(Shape):
    """One purse and strategy, with a life in each period."""

    funding: int
    strategy: Strategy
    lives: tuple[Life, ...]

    @property
    def seconds(self) -> Spread:
        return _spread([life.seconds for life in self.lives])

    @property
    def interest(self) -> int:
        return _spread([life.interest for life in self.lives]).middle

    @property
    def living_costs(self) -> int:
        return _spread([life.living_costs for life in self.lives]).middle

    @property
    def venue_costs(self) -> int:
        return _spread([life.venue_costs for life in self.lives]).middle

    @property
    def pnl(self) -> Spread:
        return _spread([life.pnl for life in self.lives])

    @property
    def cut_short(self) -> int:
        return sum(life.outlived_its_period for life in self.lives)


class Measurements(Shape):
    starts_at: int
    period_seconds: int
    periods: int
    by_purse: tuple[Case, ...]  # on the default strategy
    by_strategy: tuple[Case, ...]  # on the default purse

    @property
    def ends_at(self) -> int:
        return self.starts_at + self.periods * self.period_seconds

    @property
    def living_costs_a_year(self) -> int:
        """Rent, thoughts, dreams and art, on the largest purse."""
        lives = self.by_purse[-1].lives
        seconds = sum(life.seconds for life in lives)
        return sum(life.living_costs for life in lives) * YEAR // seconds


class BreakEven(NamedTuple):
    """The purses whose interest would pay for a Golem, if all of the purse were lent."""

    rate: float
    for_rent: int
    for_living: int


@cache
def measured() -> Measurements:
    return Measurements.model_validate_json(FILE.read_bytes())


def break_even(rate: float) -> BreakEven | None:
    """None at a rate that pays nothing."""
    if rate <= 0:
        return None
    rent = RENT_PER_HOUR * YEAR // HOUR
    return BreakEven(rate, round(rent / rate), round(measured().living_costs_a_year / rate))


def _spread(values: list[int]) -> Spread:
    return Spread(min(values), round(median(values)), max(values))
