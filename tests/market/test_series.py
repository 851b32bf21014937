from random import Random

import pytest

from apps.market.candles import Candle, closed_by
from apps.market.series import Series


def uneven_candles(dice):
    candles, time = [], 0
    for _ in range(dice.randrange(6)):
        seconds = dice.choice([60, 300])
        for _ in range(dice.randrange(1, 8)):
            time += dice.choice([0, 0, 0, 60, 900])
            candles.append(Candle(time, time + seconds, *(dice.random() for _ in range(5))))
            time += seconds
    return candles


@pytest.mark.parametrize("seed", range(20))
def test_a_series_reads_as_the_list_of_its_candles(seed):
    dice = Random(seed)
    candles = uneven_candles(dice)
    middle = len(candles) // 2
    series = Series.of(candles[:middle]) + Series.of(candles[middle:])

    assert list(series) == [series[at] for at in range(-len(candles), 0)] == candles
    assert list(zip(*series.columns(), strict=True)) == candles
    for _ in range(30):
        after, until = (30 * dice.randrange(-2, 300) for _ in range(2))
        part = slice(dice.randrange(-30, 30), dice.randrange(-30, 30), dice.choice([1, 1, 3, -1]))
        assert closed_by(series, until) == closed_by(candles, until)
        assert series[part] == candles[part]
        assert series.between(after, until)[:] == [
            each for each in candles if after < each.closes_at <= until
        ]


def test_spans_end_only_at_long_gaps():
    minutes = Series.of(Candle(at, at + 60, 1, 1, 1, 1, 0) for at in (0, 60, 240, 1200))
    later = Series.of([Candle(1260, 1560, 1, 1, 1, 1, 0)])

    assert (minutes + later).spans(120) == [(0, 300), (1200, 1560)]
    assert (minutes + later).spans(119) == [(0, 120), (240, 300), (1200, 1560)]
