"""The paper pool's fees against its loss to rebalancing, and how steady a holder's risk is."""

from itertools import pairwise
from math import log, sqrt
from statistics import fmean

from apps.golems.mind.perception.yields import Turnover
from apps.golems.mind.protocol.config_file import parse_config
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.mind.trading.liquidity import Liquidity
from apps.market.candles import closed_by
from apps.market.yields import FRESH_SECONDS, PoolRow, rows_between
from tests.bench.periods import (
    PERIOD,
    live,
    mean_and_error,
    prices,
    ratio_and_error,
    starts,
    yields,
)
from tests.bench.report import Report

SHEET = 0.84
HOLDER = 'funding = 1000\n[strategy]\nname = "holder"\nexplore = false'


def fees_and_loss(start, width):
    """Of the mind's own paper range, set again at each row. The loss is to rebalancing."""
    rows = [
        row for row in rows_between(yields(), start, start + PERIOD) if isinstance(row, PoolRow)
    ]
    fees = loss = 0.0
    for last, row in pairwise(rows):
        if row.at - last.at > FRESH_SECONDS:
            continue
        first, *candles = prices()[closed_by(prices(), last.at) : closed_by(prices(), row.at) + 1]
        bounds, price = Bounds.around(first.close, width), first.close
        held, whole = Liquidity(bounds, 1_000 / bounds.worth(price)), Turnover()
        for candle in candles:
            held.take_candle(price, candle, candle.volume)
            whole.take_whole(price, candle.close, candle.volume)
            hedge = bounds.coins(price)[0] * (candle.close - price)
            loss += held.amount * (hedge - bounds.worth(candle.close) + bounds.worth(price))
            price = candle.close
        held.take_fees(last, row, whole)
        fees += held.fees(price) / DOLLAR
    return fees, loss


def variances(hours):
    """Of each hour between two records, from its minutes."""
    for hour, later in pairwise(hours):
        candles = prices()[closed_by(prices(), hour.at) : closed_by(prices(), later.at)]
        yield sum(log(each.close / each.open) ** 2 for each in candles)


def unsteadiness(hourly, shares):
    """How far each day's volatility lies from the life's usual, as a mean share of it."""
    risks = [variance * share**2 for variance, share in zip(hourly, shares, strict=False)]
    days = [sqrt(sum(risks[day : day + 24])) for day in range(24, len(risks) - 24, 24)]
    return fmean(abs(day / fmean(days) - 1) for day in days)


def report_holder(report):
    results = []
    for start in starts():
        life = live(start, parse_config(HOLDER))
        # It halves its stakes as it weakens, which is no part of its forecast.
        end = next((n for n, h in enumerate(life.hours) if h.vitality < 0.5), len(life.hours))
        hours = life.hours[:end]
        if len(hours) >= 6 * 24:
            shares = [hour.position / hour.nav for hour in hours]
            hourly = list(variances(hours))
            steady, constant = (unsteadiness(hourly, each) for each in (shares, [1] * len(hours)))
            results.append((steady, constant, life.vitals.portfolio.sources.costs / DOLLAR))
    steady, constant, costs = zip(*results, strict=True)
    ratio, error = ratio_and_error(steady, constant)
    value = f"{fmean(steady):.1%} against {fmean(constant):.1%}: {ratio:.2f} ± {error:.2f}"
    report.note(f"a holder's daily risk strays, against a constant share ({len(steady)})", value)
    report.note("its costs on $1,000", "${:.2f} ± {:.2f}".format(*mean_and_error(costs)))


def main():
    report = Report()
    ratio, error = ratio_and_error(*zip(*(fees_and_loss(at, 0.1) for at in starts()), strict=True))
    is_near = abs(ratio - SHEET) <= 0.05
    report.check("always-in fees over LVR", f"{ratio:.3f} ± {error:.3f}", is_near, "0.84 ± 0.05")
    report_holder(report)
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
