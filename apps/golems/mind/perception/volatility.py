"""The one forecast that a Golem acts on: the variance of the next hour.

A newborn starts on the best fixed rule, a moving average with a half-life of an hour. It learns
how far that rule is out, by a Kalman filter on the logarithm that minimises QLIKE.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import repeat
from math import cos, exp, log, sin, sqrt, tau
from operator import mul, sub

from apps.golems.mind.perception.senses import LEAST_VARIANCE, QUARTER, Senses
from apps.golems.mind.protocol.legacy import ForecastSkill
from apps.golems.mind.protocol.terms import DAY, HOUR, MINUTE, YEAR, clamp, is_weekend
from apps.market.candles import Candle

_HARMONICS = 4
# How far each weight may be from zero before any evidence, as a variance. In `_features`' order.
_PRIOR = (0.1,) * 9 + (0.025,) * (2 * _HARMONICS)
_OVERLAP = HOUR // QUARTER  # forecasts that share an hour, and so tell little more than one
_WORST_MISS = 10.0  # a larger one teaches no more, so that one crash cannot undo the rest
_SETTLING_SECONDS = DAY  # before then, the slow averages that it learns from mean nothing
_INHERITED_DOUBT = 0.005  # of the prior, so that a lineage never stops learning
_MEDIAN_STEP, _BELIEF_STEP = 0.01, 0.002
_BELIEF_WEIGHTS = (0.03, 0.4)


def qlike(realised: float, forecast: float) -> float:
    """The loss of a variance forecast: 0 if exact, and least on average for the true mean."""
    ratio = realised / forecast
    return ratio - log(ratio) - 1


def yearly(variance: float) -> float:
    """The volatility over a year, of a variance per minute."""
    return sqrt(variance * YEAR / MINUTE)


def _features(senses: Senses) -> list[float]:
    averages, at = senses.variance, senses.last_close_at
    spans = (averages.short, averages.fast, senses.four_hour_variance, averages.slow)
    weekend, angle = float(is_weekend(at + HOUR // 2)), tau * (at % DAY) / DAY
    return [
        1.0,
        *(clamp(log(average / senses.hour_variance), -3, 3) for average in spans),
        clamp(senses.stretch(16), -3, 3) / 2,
        weekend,
        weekend * cos(angle),
        weekend * sin(angle),
        *(
            (1 - weekend) * wave(turns * angle)
            for turns in range(1, _HARMONICS + 1)
            for wave in (cos, sin)
        ),
    ]


def _prior() -> list[list[float]]:
    places = range(len(_PRIOR))
    return [[_PRIOR[row] * (row == column) for column in places] for row in places]


@dataclass(slots=True)
class OpenForecast:
    began: int
    total_variance: float
    features: list[float]
    fixed: float
    unaided: float
    variance: float
    lean: float
    scored: bool  # those made before its birth only teach


@dataclass(slots=True)
class Forecaster:
    """Variances are per minute."""

    weights: list[float] = field(default_factory=lambda: [0.0] * len(_PRIOR))
    covariance: list[list[float]] = field(default_factory=_prior)
    median: float = -0.15  # the log of the middle outcome over the forecast, which is a mean
    belief_weight: float = 0.1
    open: list[OpenForecast] = field(default_factory=list)
    unaided: float = 0.0
    variance: float = 0.0  # with its beliefs
    scored: int = 0
    loss: float = 0.0
    fixed_loss: float = 0.0

    def forecast(self, senses: Senses, lean: float = 0.0, *, scored: bool = True) -> None:
        """`lean` is what its beliefs say, from -1 for a quieter hour to 1 for a wilder one."""
        features, fixed = _features(senses), senses.hour_variance
        self.unaided = self._estimate(features, fixed)
        self.variance = self.unaided * exp(self.belief_weight * lean)
        self.open.append(
            OpenForecast(
                senses.clock,
                senses.total_variance,
                features,
                fixed,
                self.unaided,
                self.variance,
                lean,
                scored,
            )
        )

    def watch(self, senses: Senses) -> None:
        """After each candle: judge the forecasts whose hour is over."""
        while self.open and senses.clock - self.open[0].began >= HOUR:
            made = self.open.pop(0)
            minutes = (senses.clock - made.began) / MINUTE
            realised = (senses.total_variance - made.total_variance) / minutes + LEAST_VARIANCE
            if made.scored:
                self.scored += 1
                self.loss += qlike(realised, made.variance)
                self.fixed_loss += qlike(realised, made.fixed)
            if made.began >= _SETTLING_SECONDS:
                self._learn(made, realised)

    def study(self, senses: Senses, candle: Candle) -> bool:
        """Take a candle that no Golem lives through. True if it made a new forecast."""
        quarter = senses.clock // QUARTER
        if candle.opens_at - senses.last_close_at > QUARTER:
            self.open.clear()
        senses.take(candle)
        self.watch(senses)
        if is_due := senses.clock // QUARTER > quarter:
            self.forecast(senses, scored=False)
        return is_due

    @property
    def even_odds(self) -> float:
        """The volatility that the next hour is as likely to pass as not, beliefs aside."""
        return sqrt(self.unaided * exp(self.median))

    def skill(self) -> ForecastSkill:
        return ForecastSkill(
            weights=tuple(self.weights),
            covariance=tuple(map(tuple, self.covariance)),
            median=self.median,
            belief_weight=self.belief_weight,
        )

    def inherit(self, skill: ForecastSkill) -> None:
        self.weights, self.median = list(skill.weights), skill.median
        self.belief_weight = skill.belief_weight
        self.covariance = [
            [held + _INHERITED_DOUBT * (first - held) for held, first in zip(*rows, strict=True)]
            for rows in zip(skill.covariance, _prior(), strict=True)
        ]

    def _estimate(self, features: list[float], fixed: float) -> float:
        return fixed * exp(clamp(sum(map(mul, self.weights, features)), -3, 3))

    def _learn(self, made: OpenForecast, realised: float) -> None:
        features = made.features
        error = min(realised / self._estimate(features, made.fixed), _WORST_MISS) - 1
        gains = [sum(map(mul, row, features)) for row in self.covariance]
        spread = _OVERLAP + sum(map(mul, gains, features))
        self.weights = [
            weight + gain * error / spread for weight, gain in zip(self.weights, gains, strict=True)
        ]
        scaled = [gain / sqrt(spread) for gain in gains]
        self.covariance = [
            list(map(sub, row, map(mul, scaled, repeat(one))))
            for row, one in zip(self.covariance, scaled, strict=True)
        ]
        above = realised > made.unaided * exp(self.median)
        self.median = clamp(self.median + _MEDIAN_STEP * (above - 0.5), -1, 1)
        miss = min(realised / made.variance, _WORST_MISS) - 1
        self.belief_weight = clamp(
            self.belief_weight + _BELIEF_STEP * miss * made.lean, *_BELIEF_WEIGHTS
        )


def forecasts(candles: Iterable[Candle]) -> Iterator[tuple[int, float]]:
    """Each quarter hour's time, and the yearly volatility that a Golem with no beliefs expects."""
    senses, forecaster = Senses(), Forecaster()
    for candle in candles:
        if forecaster.study(senses, candle):
            yield candle.closes_at, yearly(forecaster.variance)
