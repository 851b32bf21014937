"""Quick forms of the checks in tests/bench/backtests.py."""

import random

import pytest

from apps.trials.backtests.backtest import backtest
from apps.trials.backtests.market import Market
from tests.trials import markets, references


def test_each_indicator_agrees_with_ta_lib():
    errors = references.indicator_errors(markets.recorded(20), 900)
    assert all(error < 1e-7 for error in errors.values()), errors


@pytest.mark.parametrize("rule", references.RULES, ids=lambda rule: rule.bar)
def test_it_makes_the_trades_that_backtesting_py_makes(rule):
    candles = markets.recorded(10 if rule.bar == "5m" else 70)
    bars = references.bars_of(candles, rule.bar_seconds)
    theirs = references.their_trades(bars, references.RULES[rule])
    assert len(theirs) >= 2
    assert references.our_trades(backtest(Market(candles), rule)) == theirs


def test_random_rules_are_seldom_called_better_than_luck():
    chance, market = random.Random(1), Market(markets.recorded(30))
    verdicts = [backtest(market, markets.random_rule(chance)).luck.verdict for _ in range(40)]
    assert verdicts.count("better") <= 2
    assert verdicts.count("luck") >= 20


def test_a_planted_edge_is_found_and_is_not_there_otherwise():
    candles = markets.recorded(60)
    planted = backtest(Market(markets.with_an_edge(candles, 0.005)), markets.EDGE)
    reversed_edge = backtest(Market(markets.with_an_edge(candles, -0.005)), markets.EDGE)
    plain = backtest(Market(candles), markets.EDGE)
    assert [each.luck.verdict for each in (planted, reversed_edge, plain)] == [
        "better",
        "worse",
        "luck",
    ]
    assert sum(each.traders for each in planted.luck.histogram) == 1_000
