"""Markets whose truth is known, and rules drawn at random."""

import numpy as np

from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.market.recorded import recorded_prices
from apps.market.series import Series

NEW_YEAR = 1_704_067_200  # 2024


def recorded(days=366, first_day=0):
    start = NEW_YEAR + first_day * DAY
    return recorded_prices().between(start, start + days * DAY)


def in_memory(minutes):
    """The recorded months are otherwise unpacked each time that they are read."""
    columns = minutes.columns()
    return Series.of_columns(60, columns.opens_at, columns[2:])


def of_closes(closes, seconds=60, opens_at=None):
    """Each candle opens at the close before it."""
    closes = np.array(closes, float)
    opens = np.append(closes[0], closes[:-1])
    times = NEW_YEAR + seconds * np.arange(len(closes)) if opens_at is None else opens_at
    highs, lows = np.maximum(opens, closes), np.minimum(opens, closes)
    return Series.of_columns(seconds, times, (opens, highs, lows, closes, np.ones(len(closes))))


def _remade(candles, change):
    """With the same wicks and volumes, and each minute's move changed."""
    real = candles.columns()
    moves = change(np.diff(np.log(real.close), prepend=np.log(real.open[0])), real.opens_at)
    closes = real.open[0] * np.exp(np.cumsum(moves))
    opens = np.append(real.open[0], closes[:-1])
    highs = np.maximum(opens, closes) * real.high / np.maximum(real.open, real.close)
    lows = np.minimum(opens, closes) * real.low / np.minimum(real.open, real.close)
    return Series.of_columns(60, real.opens_at, (opens, highs, lows, closes, real.volume))


def without_memory(candles, seed):
    """A coin gives each move its sign. Storms and calms stay, and no rule can have an edge."""
    chance = np.random.default_rng(seed)
    return _remade(candles, lambda moves, _: moves * chance.choice((-1, 1), len(moves)))


def with_an_edge(candles, rise):
    """ETH gains `rise` from 09:00 to 10:00 each day, and gives it back over the other hours."""
    return _remade(
        candles, lambda moves, at: moves + np.where(at % DAY // HOUR == 9, 1, -1 / 23) * rise / 60
    )


EDGE = Rule(buy="hour = 9", sell="hour = 10")


def random_rule(chance):
    def condition():
        short, long = sorted(chance.sample(range(3, 100), 2))
        side, way = chance.choice("<>"), chance.choice(("above", "below"))
        return chance.choice(
            (
                f"rsi({short}) {side} {chance.randint(35, 65)}",
                f"close {side} sma({long})",
                f"ema({short}) crosses {way} ema({long})",
                f"close {side} bb_{chance.choice(('upper', 'lower'))}({long}, 1.5)",
                f"macd_hist({short}, {long}, 9) {side} 0",
                f"change({short}) {side} {chance.uniform(-2, 2):.1f}%",
                f"volume {side} {chance.uniform(0.5, 2):.1f} * sma(volume, {long})",
                f"atr({short}) {side} atr({long})",
                f"hour = {chance.randrange(0, 24, 4)}",
                chance.choice(("rally", "slide", "storm", "lull", "crowd", "high", "low", "asia")),
            )
        )

    buy = " and ".join(condition() for _ in range(chance.choice((1, 1, 2))))
    return Rule(bar=chance.choice(("15m", "30m", "1h", "4h")), buy=buy, sell=condition())
