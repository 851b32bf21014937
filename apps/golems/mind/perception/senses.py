"""What a Golem keeps of the prices that it has seen."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import log, sqrt
from statistics import median

from apps.golems.mind.perception.yields import Yields
from apps.golems.mind.protocol.costs import GasPrice, Quotes
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.terms import (
    DAY,
    HOUR,
    MINUTE,
    REGIMES,
    Regime,
    Situation,
    pull,
)
from apps.market.candles import Candle
from apps.market.yields import PoolRow, YieldRow

WARMUP_SECONDS = 3 * DAY
QUARTER = 15 * MINUTE

_HOURS_REMEMBERED = 72
_QUARTERS_REMEMBERED = 97
_PARKINSON = 4 * log(2)  # a candle's squared range over this estimates its variance
LEAST_VARIANCE = 1e-12  # so that a market that stands still divides by something
ORDINARY_VARIANCE = 0.0008**2  # per minute, assumed until a first candle arrives
_REGIME_HOLD = 30 * MINUTE


@lru_cache(maxsize=16)
def _pulls(seconds: int) -> tuple[float, ...]:
    return tuple(pull(seconds, span) for span in (5 * MINUTE, 30 * MINUTE, 3 * DAY, HOUR, 4 * HOUR))


@dataclass(slots=True)
class Averages:
    """Moving averages of a per-minute rate, with half-lives of 5 minutes, 30 minutes and 3 days."""

    short: float
    fast: float
    slow: float

    def add(self, value: float, short: float, fast: float, slow: float) -> None:
        self.short += short * (value - self.short)
        self.fast += fast * (value - self.fast)
        self.slow += slow * (value - self.slow)


@dataclass(slots=True)
class Senses:
    price: float = 0.0
    last_close_at: int = 0
    candle_seconds: int = MINUTE
    clock: int = 0  # seconds of candles seen
    # The log price with gaps cut out, so that a jump across one is not felt as a move.
    level: float = 0.0
    variance: Averages = field(default_factory=lambda: Averages(*[ORDINARY_VARIANCE] * 3))
    volume: Averages = field(default_factory=lambda: Averages(0.0, 0.0, 0.0))
    hour_variance: float = ORDINARY_VARIANCE  # close to close: the fixed rule to beat
    four_hour_variance: float = ORDINARY_VARIANCE
    yields: Yields = field(default_factory=Yields)
    # Running totals: the difference of two readings measures the time between them.
    total_variance: float = 0.0  # close to close
    total_range_variance: float = 0.0  # steadier over a few candles, as it reads the wicks too
    total_volume: float = 0.0
    quarters: list[float] = field(default_factory=lambda: [0.0])  # levels, oldest first
    hours: list[float] = field(default_factory=list)  # volatility per minute, oldest first
    hour_began: tuple[int, float] = (0, 0.0)
    usual_volatility: float = sqrt(ORDINARY_VARIANCE)  # the median of `hours`
    regime: Regime = "calm"
    regime_since: int = 0

    def take(self, candle: Candle) -> float:
        """Take in the next candle, and return the lowest level within it."""
        seconds = candle.closes_at - candle.opens_at
        before = self.price if self.price and candle.opens_at <= self.last_close_at else candle.open
        move = log(candle.close / before)
        lowest = self.level + log(candle.low / before) if candle.low < before else self.level
        self.price, self.last_close_at, self.candle_seconds = (
            candle.close,
            candle.closes_at,
            seconds,
        )
        self.level += move
        self.clock += seconds
        self.total_variance += move * move
        variance = (move * move + log(candle.high / candle.low) ** 2 / _PARKINSON) / 2
        self.total_range_variance += variance
        self.total_volume += candle.volume

        pulls = _pulls(seconds)
        # While it is young an average is a plain mean, or its first value would linger for days.
        if (young := seconds / self.clock) > pulls[2]:
            pulls = tuple([young if young > each else each for each in pulls])
        short, fast, slow, hour, four_hours = pulls
        minutes = seconds / MINUTE
        variance = variance / minutes + LEAST_VARIANCE
        self.variance.add(variance, short, fast, slow)
        self.volume.add(candle.volume / minutes, short, fast, slow)
        self.hour_variance += hour * (move * move / minutes + LEAST_VARIANCE - self.hour_variance)
        self.four_hour_variance += four_hours * (variance - self.four_hour_variance)
        if self.clock % QUARTER < seconds:
            self.quarters = [*self.quarters[1 - _QUARTERS_REMEMBERED :], round(self.level, 6)]
        if self.clock % HOUR < seconds:
            self._close_hour()
        return lowest

    def take_row(self, row: YieldRow) -> None:
        if isinstance(row, PoolRow):
            self.yields.take_pool(row, self.clock, self.total_variance)
        else:
            self.yields.rate = row

    def _close_hour(self) -> None:
        volatility = round(self.volatility_since(*self.hour_began), 9)
        self.hours = [*self.hours[1 - _HOURS_REMEMBERED :], volatility]
        self.usual_volatility = median(self.hours)
        self.hour_began = (self.clock, self.total_variance)

    def volatility_since(self, clock: int, total_variance: float) -> float:
        minutes = (self.clock - clock) / MINUTE
        return sqrt((self.total_variance - total_variance) / minutes + LEAST_VARIANCE)

    def move(self, quarters: int) -> float:
        """The log return over about the last `quarters` quarter hours."""
        return self.level - self.quarters[-1 - quarters if quarters < len(self.quarters) else 0]

    def deviation(self, minutes: float) -> float:
        """The size of an ordinary move over `minutes`."""
        return sqrt(self.variance.slow * minutes)

    def stretch(self, quarters: int) -> float:
        """`move`, in standard deviations."""
        return self.move(quarters) / self.deviation(15 * quarters)

    @property
    def heat(self) -> float:
        """Volatility now, as a multiple of the last days'."""
        return sqrt(self.variance.fast / self.variance.slow)

    @property
    def crowding(self) -> float:
        """Volume now, as a multiple of the last days'."""
        return max(self.volume.fast / self.volume.slow, 0.01) if self.volume.slow else 1.0

    @property
    def ether_price(self) -> float:
        """Of the coin that pays for gas and for art. So far it is also the one that is traded."""
        return self.price

    @property
    def gas(self) -> GasPrice:
        return GasPrice.on_paper(self.crowding, self.ether_price)

    @property
    def quotes(self) -> Quotes:
        return Quotes(self.price, self.heat, self.gas)

    def worth(self, wei: int) -> int:
        return worth(wei, self.price)

    def situation(self) -> Situation:
        moves = (self.stretch(4), self.stretch(16), self.stretch(96))
        return Situation(*(round(x, 3) for x in (*moves, log(self.heat), log(self.crowding))))

    def judge_regime(self) -> bool:
        """Name the market's regime, and say whether the name changed."""
        held = REGIMES.index(self.regime)
        heat = self.heat
        # A regime is left only well below the bar that entered it, or it would flicker.
        if heat > (2.0 if held == 3 else 2.5):
            found = 3
        elif heat > (1.2 if held >= 2 else 1.5):
            found = 2
        else:
            found = int(abs(self.stretch(16)) > (0.8 if held == 1 else 1.0))
        urgent = found >= 2 and found > held
        if found == held or (self.clock - self.regime_since < _REGIME_HOLD and not urgent):
            return False
        self.regime, self.regime_since = REGIMES[found], self.clock
        return True
