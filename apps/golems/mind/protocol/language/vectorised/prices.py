"""Candles as columns, and the words of `measures` at every one of them."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from apps.golems.mind.protocol.language import measures
from apps.golems.mind.protocol.language.vectorised.windows import Floats, Whole, decayed, extremes
from apps.golems.mind.protocol.terms import HOUR, MINUTE


@dataclass(frozen=True, eq=False)
class Prices:
    """At least one candle, oldest first: `Prices(*series.columns())`."""

    opens_at: Whole
    closes_at: Whole
    open: Floats
    high: Floats
    low: Floats
    close: Floats
    volume: Floats

    def __len__(self) -> int:
        return len(self.close)

    def cut(self, place: slice) -> "Prices":
        """Its averages start afresh."""
        return Prices(*(getattr(self, each.name)[place] for each in fields(self)))

    @cached_property
    def seconds(self) -> Whole:
        return self.closes_at - self.opens_at

    @cached_property
    def heat(self) -> Floats:
        fast, slow = self._variances
        return np.sqrt(fast / slow)

    @cached_property
    def crowding(self) -> Floats:
        fast, slow = self._averages(self.volume / (self.seconds / MINUTE))
        ratio = np.divide(fast, slow, out=np.ones(len(self)), where=slow != 0)
        return np.maximum(ratio, measures.LEAST_CROWDING)

    def measure(self, word: str, hours: float, at: Whole) -> Floats:
        """`Measures.read`, as each of the candles at these places closed."""
        if word in ("heat", "crowding"):
            values: Floats = getattr(self, word)[at]
        elif word == "swell":
            values = self._swell(int(hours), at)
        else:
            values = self._from_quarters(word, int(hours * 4), at)
        return np.where(self._seen[at] >= measures.WARMUP_SECONDS, values, np.nan)

    def _from_quarters(self, word: str, back: int, at: Whole) -> Floats:
        levels = np.cumsum(self._moves)
        ends = self.closes_at % measures.QUARTER < self.seconds
        quarters, newest = np.append(0.0, levels[ends]), np.cumsum(ends)[at]
        if word == "stretch":
            move = np.round(levels[at] - quarters[np.maximum(newest - back, 0)], 12)
            stretch = move / np.sqrt(self._variances[1][at] * 15 * back)
            return np.where(newest >= back, stretch, np.nan)
        kept = measures.QUARTERS_KEPT
        padded = np.pad(quarters, (kept - 1, 0), mode="edge")
        low, high = (extremes(pick, padded, kept)[newest] for pick in (np.minimum, np.maximum))
        width = np.round(high - low, 12)
        place: Floats = np.full(len(at), 0.5)
        np.divide(np.round(levels[at] - low, 12), width, out=place, where=width != 0)
        return place

    def _swell(self, hours: int, at: Whole) -> Floats:
        ends = self.closes_at % HOUR < self.seconds
        passed = np.cumsum(ends)
        count, kept = int(passed[-1]), measures.HOURS_KEPT
        swell: Floats = np.full(count + 1, np.nan)
        if count >= hours:
            variance = np.bincount(passed - ends, self._moves**2)[:count]
            seconds = np.bincount(passed - ends, self.seconds)[:count]
            each = np.sqrt(variance * MINUTE / seconds + measures.LEAST_VARIANCE)
            padded = np.pad(each, (kept - 1, 0), constant_values=np.nan)
            usual = np.nanmedian(sliding_window_view(padded, kept), axis=1)
            swell[hours:] = extremes(np.maximum, each, hours) / usual[hours - 1 :]
        return swell[passed[at]]

    @cached_property
    def _seen(self) -> Whole:
        return np.cumsum(self.seconds)

    @cached_property
    def _moves(self) -> Floats:
        follows = self.opens_at[1:] <= self.closes_at[:-1]
        before = np.append(self.open[0], np.where(follows, self.close[:-1], self.open[1:]))
        moves: Floats = np.log(self.close / before)
        return moves

    @cached_property
    def _variances(self) -> tuple[Floats, Floats]:
        variance = (self._moves**2 + np.log(self.high / self.low) ** 2 / measures.PARKINSON) / 2
        return self._averages(variance / (self.seconds / MINUTE) + measures.LEAST_VARIANCE)

    def _averages(self, values: Floats) -> tuple[Floats, Floats]:
        young = self.seconds / self._seen
        fast, slow = (
            decayed(values, np.maximum(young, 1 - np.exp2(-self.seconds / half_life)))
            for half_life in (measures.FAST_HALF_LIFE, measures.SLOW_HALF_LIFE)
        )
        return fast, slow
