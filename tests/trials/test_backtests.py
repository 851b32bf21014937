"""The backtest's fills, money and statistics, on markets small enough to work out by hand."""

import random
from datetime import timedelta
from itertools import pairwise
from math import exp, sqrt

import numpy as np
import pytest

from apps.common.errors import Refusal
from apps.golems import mind
from apps.golems.mind.perception.senses import Senses
from apps.golems.mind.perception.yields import Yields
from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import DAY, HOUR, micro
from apps.market.recorded import recorded_yields
from apps.market.yields import PoolRow, RateRow
from apps.trials.backtests import forecasts, luck, sweeps
from apps.trials.backtests.backtest import backtest, sharpe
from apps.trials.backtests.market import Market
from apps.trials.backtests.setting import moment
from tests.trials.markets import EDGE, NEW_YEAR, of_closes, random_rule, recorded, with_an_edge

DIPS = Rule(bar="30m", buy="rsi(14) < 35", sell="rsi(14) > 55")


def minutes_of(report):
    def minute(time):
        return (time - moment(NEW_YEAR)) // timedelta(minutes=1)

    return [(minute(t.entry_time), minute(t.exit_time), t.ended_by) for t in report.trades]


def hourly(row, hours):
    return [row(NEW_YEAR + hour * HOUR, hour) for hour in range(hours + 1)]


def test_it_decides_as_a_bar_closes_and_fills_at_the_next_candles_open():
    closes = [100, 90, 100, 90, 95, 100, 105, 110, 120, 90, 91]
    times = [NEW_YEAR + 60 * minute for minute in (0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 12)]
    rule = Rule(bar="2m", buy="close < 95", sell="close > 105")
    report = backtest(Market(of_closes(closes, opens_at=times)), rule)
    assert minutes_of(report) == [(2, 9, "rule"), (12, 13, "end")]
    assert [(each.entry_price, each.exit_price) for each in report.trades] == [(90, 110), (90, 91)]
    assert report.max_drawdown == pytest.approx(0.1, abs=1e-6)


def test_a_time_limit_sells_and_the_next_buy_waits_a_bar():
    rule = Rule(bar="30m", buy="always", hold_hours=1, size="50%")
    report = backtest(Market(of_closes([100] * 240)), rule)
    assert minutes_of(report) == [(30, 90, "time"), (120, 180, "time"), (210, 240, "end")]
    assert report.trades[0].stake == 500
    assert report.exposure == pytest.approx(150 / 240)


def test_a_trade_costs_what_it_would_cost_a_golem():
    candles = recorded(4)
    trade = backtest(Market(candles), DIPS).trades[0]
    senses = Senses()
    for candle in candles.between(0, int(trade.entry_time.timestamp())):
        senses.take(candle)
    bought = senses.quotes.buy(micro(1_000))
    for candle in candles.between(senses.last_close_at, int(trade.exit_time.timestamp())):
        senses.take(candle)
    sold = senses.quotes.sale(bought.wei)
    assert trade.costs == pytest.approx((bought.costs + sold.costs) / 1e6, abs=1e-4)


def test_the_books_balance_and_later_prices_change_no_earlier_trade():
    chance, start = random.Random(2), 1_750_000_000
    candles = recorded(12, (start - NEW_YEAR) // DAY)
    whole = Market(candles, recorded_yields())
    early = Market(candles.between(0, start + 6 * DAY), recorded_yields())
    for _ in range(8):
        other = random_rule(chance)
        actions = {"lend": "rate > 3.5%", "open_range": other.buy, "close_range": other.sell}
        rule = random_rule(chance).model_copy(update=actions | {"size": "40%"})
        report = backtest(whole, rule)
        positions = report.trades + report.ranges
        vault_gas = report.fees - sum(each.costs for each in positions)
        made = sum(each.profit for each in positions) + report.interest - vault_gas
        assert report.final_equity == pytest.approx(1_000 + made, abs=1e-3)
        assert report.equity[-1].equity == round(report.final_equity, 2)
        before = [each for each in backtest(early, rule).trades if each.ended_by == "rule"]
        assert before == report.trades[: len(before)]


def test_nothing_is_held_across_a_long_gap():
    market = Market(
        of_closes([100] * 9) + of_closes([50] * 9, opens_at=NEW_YEAR + 9 * DAY + 60 * np.arange(9))
    )
    report = backtest(market, Rule(bar="1m", buy="sma(3) > 0"))
    assert minutes_of(report) == [(3, 9, "gap"), (9 * 1_440 + 3, 9 * 1_440 + 9, "end")]
    assert min(report.total_return, report.holding.total_return) > -0.01
    assert "no prices from 1 Jan 2024 to 10 Jan 2024" in report.notes[0]


def test_lent_cash_earns_the_rate_only_while_it_is_on_record():
    rates = hourly(lambda at, _: RateRow(at, 0.365), 237)  # and fresh for three hours more
    report = backtest(Market(of_closes([100] * 480, HOUR), rates), Rule(lend="always"))
    assert report.interest == pytest.approx(1_000 * (exp(0.01) - 1), rel=0.002)
    assert report.total_return == report.lending.total_return
    assert report.notes == [
        "There is no lending rate for 50% of this time. Lending earns nothing then."
    ]
    assert (report.sharpe, report.luck.verdict) == (None, "untested")


def test_a_range_earns_fees_only_in_range_and_is_judged_against_holding():
    pool = hourly(lambda at, hour: PoolRow(at, 100, 1e12, 0, 0.001 * hour), 20)
    market = Market(of_closes([100] * 11 + [150] * 9, HOUR), pool)
    [held] = backtest(market, Rule(open_range="always", range_width="10%")).ranges
    bounds = Bounds.around(100, 0.1)
    liquidity = 1_000 / bounds.worth(100)
    assert held.fees_earned == pytest.approx(10 * 0.001 * liquidity, rel=0.001)
    sold_out = liquidity * (sqrt(bounds.upper) - sqrt(bounds.lower))
    assert held.profit == pytest.approx(sold_out + held.fees_earned - 1_000, abs=0.6)
    assert held.against_holding == pytest.approx(held.profit - 250, abs=3)


def test_a_missing_input_does_not_fire_and_the_report_says_so():
    report = backtest(Market(recorded(2)), Rule(buy="not pool_yield > 1%", open_range="always"))
    assert (report.trades, report.ranges, report.lending) == ([], [], None)
    assert "no yield of the pool for all of this time" in report.notes[0]
    assert "No range is open" in report.notes[1]


def test_its_inputs_are_the_golems_own():
    candles = recorded(3, 540)
    rows = [
        r for r in recorded_yields() if isinstance(r, PoolRow) and r.at <= candles[-1].closes_at
    ]
    yields = Yields()
    for row in rows:
        yields.take_pool(row, 0, 0)

    def interrupt(stage, share):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        forecasts.forecasts(candles, interrupt)
    market, made = Market(candles, rows), dict(mind.forecasts(candles))
    assert market.pool_yield[-1] == pytest.approx(yields.pool_yield)
    assert market.forecast[14::15].tolist() == list(made.values())
    assert np.isnan(market.forecast[:14]).all()


def test_an_empty_purse_stops_trading():
    report = backtest(Market(recorded(3)), Rule(bar="1m", buy="always", sell="always"), funding=5)
    assert 0 <= report.final_equity < 0.05
    assert "too little cash" in report.notes[-1]


def test_random_traders_keep_the_lengths_and_never_overlap():
    lengths, seen = np.array([1, 5, 2, 9]), set()
    for starts, order in luck._placements(lengths, 24):
        for row, which in zip(starts, order, strict=True):
            spells = list(zip(row, row + lengths[which], strict=True))
            assert sorted(which) == [0, 1, 2, 3]
            assert all(end < start for (_, end), (start, _) in pairwise(spells))
            seen |= {spells[0][0], spells[-1][1]}
    assert (min(seen), max(seen)) == (0, 23)


def test_a_few_trades_prove_nothing():
    report = backtest(Market(with_an_edge(recorded(5), 0.05)), EDGE)
    assert (report.luck.beaten, report.luck.verdict) == (1_000, "untested")


def test_the_sharpe_interval_holds_the_truth_19_times_in_20():
    chance, truth = np.random.default_rng(1), sqrt(365) * 0.05
    returns = 0.001 + 0.02 * chance.standard_t(5, (1_000, 200)) / sqrt(5 / 3)
    found = [sharpe(np.cumprod(1 + each)) for each in returns]
    assert 0.93 <= np.mean([each.low < truth < each.high for each in found]) <= 0.975


def swept(candles, rule, *axes):
    sweep = sweeps.Sweep(Market(candles), rule, [sweeps.axis(rule, *each) for each in axes])
    return sweep.report(list(sweep.cells()))


def test_a_sweep_picks_on_the_earlier_part_and_judges_on_the_later():
    rule, candles = Rule(buy="hour = 3", hold_hours=1), recorded(90)
    lasting = swept(with_an_edge(candles, 0.01), rule, (0, 0, 19, 20))
    assert (lasting.pick.rule.buy, lasting.pick.later_luck.verdict) == ("hour == 9", "better")
    assert lasting.pick.earlier_p_value == pytest.approx(1 - (1_000 / 1_001) ** 20)

    faded = swept(with_an_edge(recorded(60), 0.01) + recorded(30, 60), rule, (0, 0, 19, 20))
    assert (faded.pick.rule, faded.pick.later_luck.verdict) == (lasting.pick.rule, "luck")
    assert [cell.earlier for cell in faded.cells] == pytest.approx(
        [cell.earlier for cell in lasting.cells], abs=0.02
    )


@pytest.mark.parametrize(
    ("axes", "says"),
    [
        ([(9, 1, 2)], "none is 10"),
        ([(0, 1, 20)], "from 2 to 2000"),
        ([(0, 14, 14)], "two different ends"),
        ([(0, 5, 20, 99)], "from 2 to 20 steps"),
        ([(0, 5, 20)] * 2, "two different ones"),
    ],
)
def test_a_sweep_that_makes_no_sense_is_refused(axes, says):
    with pytest.raises(Refusal, match=says):
        swept(recorded(1), DIPS, *axes)


def test_candles_that_are_too_long_are_refused():
    market = Market(of_closes([100] * 50, HOUR))
    with pytest.raises(Refusal, match="cannot be made from candles that last one hour"):
        backtest(market, DIPS)
    with pytest.raises(Refusal, match="15 minutes or less"):
        backtest(market, Rule(buy="rally"))
