from typing import Literal

from django.urls import reverse
from pydantic import Field

from apps.accounts.models import ApiKey
from apps.api.resources.rules import Removal, RuleChoice
from apps.api.routing import Resource
from apps.common.errors import NotFound
from apps.golems.lookups.paging import USUAL, Cursor, Id, Page, PageSize, newest_first
from apps.golems.lookups.rules import WrittenRule, written
from apps.golems.lookups.shapes import Dollars, Moment, Price, Prose, Shape
from apps.golems.mind.protocol.terms import micro
from apps.trials import models
from apps.trials.backtests import jobs, results

resource = Resource("Backtests", "A rule tried alone on the world's past, beside luck and holding.")


class Sharpe(Shape):
    """A year, with a 95% interval."""

    value: float
    low: float
    high: float


class Performance(Shape):
    total_return: float = Field(description="0.01 is one percent.")
    final_equity: Dollars
    max_drawdown: float
    fees: Dollars
    exposure: float = Field(description="The share of the time with ETH or a range.")
    sharpe: Sharpe | None


class Luck(Shape):
    """How it did among traders who traded as often, at random."""

    verdict: results.Verdict
    sentence: str
    traders: int
    beaten: int
    p_value: float | None


class RoundTrip(Shape):
    opened_at: Moment
    closed_at: Moment
    entry_price: Price
    exit_price: Price
    stake: Dollars
    profit: Dollars = Field(description="After costs.")


class BacktestResult(Performance):
    starts_at: Moment
    ends_at: Moment
    funding: Dollars
    trade_count: int
    wins: int
    range_count: int
    luck: Luck
    holding: Performance = Field(description="Of buying ETH at the start, and keeping it.")
    lending: Performance | None = Field(description="Of only lending, if rates are on record.")
    notes: list[str]
    latest_trades: list[RoundTrip]


class Backtest(Shape):
    id: int
    rule: WrittenRule
    status: Literal["running", "finished", "stopped", "failed"]
    stage: str
    progress: float = Field(description="Through that stage, from 0 to 1.")
    summary: Prose = Field(description="What it found, in a sentence.")
    failure: Prose
    is_sweep: bool = Field(description="It tried many numbers, and its result is on its page.")
    result: BacktestResult | None
    page: str


class BacktestPage(Page[Backtest]):
    pass


@resource.writes("/backtests", statuses={202: Backtest})
def start_backtest(key: ApiKey, body: RuleChoice) -> Backtest:
    """Start a backtest of a rule. It takes some seconds: get it until it is no longer running."""
    return _shown(jobs.start(key.user, body.chosen_by(key)))


@resource.reads("/backtests")
def list_backtests(key: ApiKey, cursor: Cursor = None, limit: PageSize = USUAL) -> BacktestPage:
    """Your backtests, newest first."""
    tests = newest_first(key.user.backtests.defer("cells", "trades_csv"), cursor)[: limit + 1]
    return BacktestPage.first(limit, map(_shown, tests))


@resource.reads("/backtests/{backtest_id}")
def get_backtest(key: ApiKey, backtest_id: Id) -> Backtest:
    """A backtest's progress, and then what it found. Read `luck` before trusting its return."""
    return _shown(_own(key, backtest_id))


@resource.writes("/backtests/{backtest_id}/stop")
def stop_backtest(key: ApiKey, backtest_id: Id) -> Backtest:
    """Stop a backtest, if it is still running."""
    jobs.stop(_own(key, backtest_id))
    return _shown(_own(key, backtest_id))


@resource.writes("/backtests/{backtest_id}", method="DELETE")
def remove_backtest(key: ApiKey, backtest_id: Id) -> Removal:
    """Remove a backtest and its result."""
    jobs.remove(_own(key, backtest_id))
    return Removal(id=backtest_id)


def _own(key: ApiKey, backtest_id: int) -> models.Backtest:
    if test := key.user.backtests.defer("cells", "trades_csv").filter(pk=backtest_id).first():
        return test
    raise NotFound(f"You have no backtest {backtest_id}.")


def _shown(test: models.Backtest) -> Backtest:
    has_report = test.result is not None and not test.axes
    return Backtest.of(
        test,
        rule=written(test.rule),
        is_sweep=bool(test.axes),
        result=_result(results.Report.model_validate(test.result)) if has_report else None,
        page=reverse("rules:test", args=[test.pk]),
    )


def _result(report: results.Report) -> BacktestResult:
    return BacktestResult.of(
        _performance(report),
        report,
        starts_at=int(report.starts_at.timestamp()),
        ends_at=int(report.ends_at.timestamp()),
        funding=micro(report.funding),
        holding=_performance(report.holding),
        lending=report.lending and _performance(report.lending),
        latest_trades=list(map(_round_trip, report.trades)),
    )


def _performance(side: results.Performance) -> Performance:
    return Performance.of(side, final_equity=micro(side.final_equity), fees=micro(side.fees))


def _round_trip(trade: results.RoundTrip) -> RoundTrip:
    return RoundTrip.of(
        trade,
        opened_at=int(trade.entry_time.timestamp()),
        closed_at=int(trade.exit_time.timestamp()),
        stake=micro(trade.stake),
        profit=micro(trade.profit),
    )
