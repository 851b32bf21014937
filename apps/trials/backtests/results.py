"""What a backtest and a sweep find, as pages and `--json` give it. Money is in dollars."""

from datetime import datetime
from typing import Literal

from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.terms import Shape
from apps.trials.backtests.timeline import Ending

Verdict = Literal["better", "luck", "worse", "untested"]


class RoundTrip(Shape):
    entry_time: datetime
    exit_time: datetime
    entry_price: float  # the market's, before costs
    exit_price: float
    stake: float
    costs: float
    profit: float  # after costs
    result: float  # the profit, as a share of the stake
    ended_by: Ending


class TriedRange(RoundTrip):
    lower: float
    upper: float
    fees_earned: float
    against_holding: float  # its proceeds, less those of keeping the same ETH and dollars


class Sharpe(Shape):
    """A year, from daily returns over cash, with a 95% interval."""

    value: float
    low: float
    high: float


class Performance(Shape):
    total_return: float
    final_equity: float
    max_drawdown: float
    fees: float  # pool fees, slippage and gas
    exposure: float  # the share of the time with ETH or a range
    sharpe: Sharpe | None


class Bin(Shape):
    least: float
    most: float
    traders: int


class Luck(Shape):
    verdict: Verdict
    sentence: str
    traders: int = 0
    beaten: int = 0
    p_value: float | None = None
    trading_return: float | None = None  # of the rule's trades in ETH alone
    median_return: float | None = None  # of the random traders
    place: float | None = None  # of the rule, from 0 to 1 across the histogram
    histogram: tuple[Bin, ...] = ()


class Point(Shape):
    time: datetime
    equity: float
    holding: float
    lending: float | None
    drawdown: float  # the deepest since the point before


class Tested(Shape):
    rule: Rule
    reading: list[str]
    starts_at: datetime
    ends_at: datetime
    funding: float
    notes: list[str]


class Report(Tested, Performance):
    trade_count: int
    wins: int
    interest: float
    range_count: int
    pool_fees: float
    pool_against_holding: float
    holding: Performance
    lending: Performance | None  # None if no rate is on record
    luck: Luck
    equity: list[Point]
    trades: list[RoundTrip]
    ranges: list[TriedRange]


class Axis(Shape):
    place: int  # in `numbers(rule)`
    label: str
    values: list[float]


class Cell(Shape):
    values: list[float]  # one for each axis
    # Returns. None where these numbers make no valid rule.
    earlier: float | None = None
    later: float | None = None
    earlier_positions: int = 0
    later_positions: int = 0


class Pick(Shape):
    cell: Cell
    rule: Rule
    best_by_luck: float | None  # earlier: the median best of as many random traders as tries
    earlier_p_value: float | None  # allowing for the tries
    later_holding: float
    later_luck: Luck


class SweepReport(Tested):
    splits_at: datetime
    axes: list[Axis]
    cells: list[Cell]  # the last axis changes fastest
    tries: int
    pick: Pick | None
    sentences: list[str]
