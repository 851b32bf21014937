"""Predictions, and the corrector that learns from how they miss.

A forecast makes one claim in each category about one horizon. A newborn knows only to carry the
last half hour forward, with ranges one unit wide. Everything finer is learned, per slot.
"""

from dataclasses import dataclass, field
from math import copysign, exp, inf, log, sqrt

from apps.golems.mind.perception.senses import Averages, Senses
from apps.golems.mind.protocol.config import OracleConfig
from apps.golems.mind.protocol.outcome import Resolution
from apps.golems.mind.protocol.terms import CATEGORIES, HOUR, MINUTE, REGIMES, Category, clamp

LONG_HORIZONS = (15 * MINUTE, HOUR)  # the first horizon is the next beat
SLOTS = len(CATEGORIES) * (1 + len(LONG_HORIZONS))
DIRECTION, PRICE, VOLATILITY, VOLUME, FLOOR = range(len(CATEGORIES))

_WIDTH_STEP = 0.02
_REGIME_WIDTH_STEP = 0.01
_NARROWEST = -4.0
_RIPPLE = 1.7  # half-widths from the centre
_OUTLIER = 3.0  # errors are cut to this before they teach, so that one crash cannot

Features = tuple[float, float]


@dataclass(slots=True)
class Corrector:
    """What has been learned about one category at one horizon."""

    weights: Features = (0.0, 0.0)
    bias: float = 0.0
    log_width: float = 0.0
    regime_widths: list[float] = field(default_factory=lambda: [0.0] * len(REGIMES))
    hits: int = 0
    judged: int = 0
    accuracy: float = 0.5  # a running share of hits

    def claim(self, features: Features, regime: int) -> tuple[float, float]:
        """The centre and half-width of a range."""
        centre = self.bias + self.weights[0] * features[0] + self.weights[1] * features[1]
        return centre, exp(self.log_width + self.regime_widths[regime])

    def recentre(self, error: float, features: Features, config: OracleConfig) -> None:
        if abs(error) > _OUTLIER:
            error = copysign(_OUTLIER, error)
        self.bias += error / config.residual_buffer_size
        step = config.forgetting_rate * error
        self.weights = (self.weights[0] + step * features[0], self.weights[1] + step * features[1])

    def resize(self, hit: bool, regime: int, config: OracleConfig) -> None:
        # These steps cancel only when misses come at exactly the claimed rate.
        excess = config.target_coverage - hit
        # A market that stands still is never missed, and would shrink the range to nothing.
        if excess > 0 or self.log_width > _NARROWEST:
            self.log_width += _WIDTH_STEP * excess
            self.regime_widths[regime] += _REGIME_WIDTH_STEP * excess

    def score(self, hit: bool, memory: int) -> None:
        self.hits += hit
        self.judged += 1
        self.accuracy += (hit - self.accuracy) / (
            memory if self.judged >= memory else self.judged + 1
        )

    def lessons(self) -> tuple[float, ...]:
        return (*self.weights, self.bias, self.log_width, *self.regime_widths)

    @classmethod
    def taught(cls, lessons: tuple[float, ...]) -> "Corrector":
        first, second, bias, log_width, *regime_widths = lessons
        return cls((first, second), bias, log_width, regime_widths)


@dataclass(slots=True)
class Prediction:
    horizon: int
    due: int
    minutes: float
    regime: int
    # Readings when it was made, to measure the outcome from.
    level: float
    lowest: float
    total_variance: float
    total_volume: float
    log_volatility: float
    log_volume: float | None  # None for prices that come without volume
    deviation: float  # the unit of its claims about price
    features: tuple[Features, Features, Features]  # of price, volatility and volume
    claims: list[tuple[float, float]]  # centre and half-width, by category


@dataclass(slots=True)
class Results:
    """The predictions resolved in one tick."""

    marks: list[str] = field(default_factory=lambda: ["."] * SLOTS)

    resolutions: list[Resolution] = field(default_factory=list)

    hits: int = 0
    judged: int = 0
    ripple: bool = False


def interval_score(low: float, high: float, actual: float, coverage: float) -> float:
    """Width, plus a penalty for missing. Neither a wide nor a narrow guess can game it."""
    return high - low + 2 / (1 - coverage) * max(low - actual, actual - high, 0.0)


_NO_FEATURES = (0.0, 0.0)


def _shape(averages: Averages, power: float) -> Features:
    """How the last minutes and the last days stand to the last half hour."""
    short, slow = averages.short / averages.fast + 1e-3, averages.slow / averages.fast + 1e-3
    return clamp(power * log(short), -2, 2), clamp(power * log(slow), -2, 2)


@dataclass(slots=True)
class Oracle:
    correctors: list[Corrector] = field(default_factory=lambda: [Corrector() for _ in range(SLOTS)])
    pending: list[Prediction] = field(default_factory=list)
    next_long_forecast: int = 0
    resolved: int = 0
    price_score: float = 0.0
    accuracy: float = 0.5
    recent_accuracy: float = 0.5

    def predict(self, senses: Senses, beat: int, slowest_beat: int) -> Prediction:
        """Make this tick's forecasts, and return the one about the next beat."""
        volume = senses.volume
        features = (
            (clamp(senses.stretch(1), -2, 2), clamp(senses.stretch(4), -2, 2)),
            _shape(senses.variance, 0.5),
            _shape(volume, 1.0) if volume.fast > 1e-9 else _NO_FEATURES,
        )
        nearest = self._forecast(senses, 0, beat, features)
        # Spaced so that no tick, however slow, has more than one of each horizon to resolve.
        if senses.clock >= self.next_long_forecast:
            self.next_long_forecast = senses.clock + 2 * slowest_beat
            for horizon, seconds in enumerate(LONG_HORIZONS, start=1):
                self._forecast(
                    senses, horizon, seconds + -seconds % senses.candle_seconds, features
                )
        return nearest

    def _forecast(
        self,
        senses: Senses,
        horizon: int,
        seconds: int,
        features: tuple[Features, Features, Features],
    ) -> Prediction:
        regime = REGIMES.index(senses.regime)
        first = horizon * len(CATEGORIES)
        direction, price, volatility, volume, floor = self.correctors[first : first + FLOOR + 1]
        claims = [
            direction.claim(features[0], regime),
            price.claim(_NO_FEATURES, regime),
            volatility.claim(features[1], regime),
            volume.claim(features[2], regime),
            floor.claim(_NO_FEATURES, regime),
        ]
        minutes = seconds / MINUTE
        log_volatility = log(senses.variance.fast) / 2
        forecast = Prediction(
            horizon,
            senses.clock + seconds,
            minutes,
            regime,
            senses.level,
            senses.level,
            senses.total_range_variance,
            senses.total_volume,
            log_volatility,
            log(senses.volume.fast) if senses.volume.fast > 1e-9 else None,
            exp(log_volatility + claims[VOLATILITY][0]) * sqrt(minutes),
            features,
            claims,
        )
        self.pending.append(forecast)
        return forecast

    def watch(self, senses: Senses, lowest: float, config: OracleConfig, results: Results) -> None:
        """Hold every open forecast against the candle that `senses` has just taken."""
        waiting = []
        for forecast in self.pending:
            if lowest < forecast.lowest:
                forecast.lowest = lowest
            if forecast.due > senses.clock:
                waiting.append(forecast)
            else:
                self._resolve(forecast, senses, config, results)
        self.pending = waiting

    def _resolve(
        self, forecast: Prediction, senses: Senses, config: OracleConfig, results: Results
    ) -> None:
        first, deviation = forecast.horizon * len(CATEGORIES), forecast.deviation
        move = (senses.level - forecast.level) / deviation

        memory, least = config.residual_buffer_size, config.min_correction_samples

        lean, corrector = forecast.claims[DIRECTION][0], self.correctors[first]
        hit = (move > 0) == (lean >= 0)
        corrector.score(hit, memory)
        if corrector.judged >= least:
            corrector.recentre(move - lean, forecast.features[0], config)
        results.marks[first] = "01"[hit]
        hits = int(hit)

        variance = (senses.total_range_variance - forecast.total_variance) / forecast.minutes
        # Floors, because a candle in which nothing traded has no logarithm.
        swell = max(log(variance + 1e-30) / 2 - forecast.log_volatility, -4.0)
        outcomes = [
            (PRICE, move, _NO_FEATURES, 0.0, deviation),
            (VOLATILITY, swell, forecast.features[1], forecast.log_volatility, 1.0),
        ]
        if forecast.log_volume is not None:
            volume = (senses.total_volume - forecast.total_volume) / forecast.minutes
            crowd = max(log(volume + 1e-30) - forecast.log_volume, -6.0)
            outcomes.append((VOLUME, crowd, forecast.features[2], forecast.log_volume, 1.0))
        outcomes.append(
            (FLOOR, (forecast.lowest - forecast.level) / deviation, _NO_FEATURES, 0.0, deviation)
        )

        for category, actual, features, naive, unit in outcomes:
            slot, (centre, half) = first + category, forecast.claims[category]
            error, corrector = actual - centre, self.correctors[slot]
            high = inf if category == FLOOR else half
            hit, residual = -half <= error <= high, error / half
            corrector.score(hit, memory)
            if corrector.judged >= least:
                corrector.resize(hit, forecast.regime, config)
                if category != FLOOR:
                    corrector.recentre(error, features, config)
                if abs(residual) > _RIPPLE:
                    results.ripple = True
            hits += hit
            results.marks[slot] = "01"[hit]
            results.resolutions.append(
                Resolution(
                    slot, residual, naive + centre * unit, half * unit, naive, forecast.minutes
                )
            )
            if category == PRICE:
                score = interval_score(-half, half, error, config.target_coverage)
                self.price_score += score * deviation / senses.deviation(forecast.minutes)
        self._tally(hits, 1 + len(outcomes), memory, results)

    def _tally(self, hits: int, judged: int, memory: int, results: Results) -> None:
        results.hits += hits
        results.judged += judged
        self.resolved += judged
        seen = self.resolved + judged
        self.recent_accuracy += (hits - judged * self.recent_accuracy) / min(seen, memory)
        self.accuracy += (hits - judged * self.accuracy) / min(seen, 4 * memory)

    @property
    def hits(self) -> list[int]:
        return [corrector.hits for corrector in self.correctors]

    @property
    def judged(self) -> list[int]:
        return [corrector.judged for corrector in self.correctors]

    @property
    def trend(self) -> int:
        lead = self.recent_accuracy - self.accuracy
        return 0 if abs(lead) < 0.015 else 1 if lead > 0 else -1


def coverage(hits: list[int], judged: list[int]) -> float | None:
    """The share of predicted ranges that held their outcome, from totals by slot."""
    step = len(CATEGORIES)
    ranges = sum(judged) - sum(judged[DIRECTION::step])
    return (sum(hits) - sum(hits[DIRECTION::step])) / ranges if ranges else None


def by_category(hits: list[int], judged: list[int]) -> dict[Category, float]:
    step = len(CATEGORIES)
    return {
        category: round(sum(hits[first::step]) / total, 4)
        for first, category in enumerate(CATEGORIES)
        if (total := sum(judged[first::step]))
    }
