"""The words that describe the market whatever the bar length, kept up one candle at a time."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import log, nan, sqrt
from statistics import median

from apps.golems.mind.protocol.terms import DAY, HOUR, MINUTE, pull
from apps.market.candles import Candle

MEASURES = ("stretch", "heat", "crowding", "swell", "day_position")
QUARTER = 15 * MINUTE  # candles must be no longer than this
WARMUP_SECONDS = DAY  # until then, nothing is known of what is usual
FAST_HALF_LIFE, SLOW_HALF_LIFE = 30 * MINUTE, 3 * DAY
QUARTERS_KEPT = 97
HOURS_KEPT = 72
PARKINSON = 4 * log(2)  # a candle's squared range over this estimates its variance
LEAST_VARIANCE = 1e-12  # so that a market that stands still divides by something
LEAST_CROWDING = 0.01


@lru_cache(maxsize=16)
def _pulls(seconds: int) -> tuple[float, float]:
    return pull(seconds, FAST_HALF_LIFE), pull(seconds, SLOW_HALF_LIFE)


@dataclass(slots=True)
class Measures:
    price: float = 0.0
    last_close_at: int = 0
    seen: int = 0  # seconds of candles
    level: float = 0.0  # the log price, with jumps across gaps cut out
    # Moving averages, each a minute.
    fast_variance: float = 0.0
    slow_variance: float = 0.0
    fast_volume: float = 0.0
    slow_volume: float = 0.0
    quarters: list[float] = field(default_factory=lambda: [0.0])  # levels, oldest first
    hours: list[float] = field(default_factory=list)  # volatilities, oldest first
    hour_variance: float = 0.0
    hour_seconds: int = 0

    def take(self, candle: Candle) -> None:
        opens_at, closes_at, opening, high, low, close, volume = candle
        seconds = closes_at - opens_at
        minutes = seconds / MINUTE
        move = log(
            close / (self.price if self.seen and opens_at <= self.last_close_at else opening)
        )
        self.price, self.last_close_at = close, closes_at
        self.seen += seconds
        self.level += move
        # While it is young an average is a plain mean, or its first value would linger for days.
        fast, slow = _pulls(seconds)
        if (young := seconds / self.seen) > slow:
            fast, slow = max(young, fast), young
        variance = (move * move + log(high / low) ** 2 / PARKINSON) / 2 / minutes + LEAST_VARIANCE
        self.fast_variance += fast * (variance - self.fast_variance)
        self.slow_variance += slow * (variance - self.slow_variance)
        self.fast_volume += fast * (volume / minutes - self.fast_volume)
        self.slow_volume += slow * (volume / minutes - self.slow_volume)
        self.hour_variance += move * move
        self.hour_seconds += seconds
        if closes_at % QUARTER < seconds:
            self.quarters = [*self.quarters[1 - QUARTERS_KEPT :], self.level]
        if closes_at % HOUR < seconds:
            volatility = sqrt(self.hour_variance * MINUTE / self.hour_seconds + LEAST_VARIANCE)
            self.hours = [*self.hours[1 - HOURS_KEPT :], volatility]
            self.hour_variance, self.hour_seconds = 0.0, 0

    def read(self, word: str, hours: float) -> float:
        if self.seen < WARMUP_SECONDS:
            return nan
        match word:
            case "stretch" if (back := int(hours * 4)) < len(self.quarters):
                move = self.level - self.quarters[-1 - back]
                return round(move, 12) / sqrt(self.slow_variance * 15 * back)
            case "heat":
                return sqrt(self.fast_variance / self.slow_variance)
            case "crowding":
                ratio = self.fast_volume / self.slow_volume if self.slow_volume else 1.0
                return max(ratio, LEAST_CROWDING)
            case "swell" if hours <= len(self.hours):
                return max(self.hours[-int(hours) :]) / median(self.hours)
            case "day_position":
                low, high = min(self.quarters), max(self.quarters)
                width = round(high - low, 12)
                return round(self.level - low, 12) / width if width else 0.5
        return nan
