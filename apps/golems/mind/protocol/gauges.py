"""The indicators that every Golem reads each quarter hour, and the cues that it can coin from them.

A coined cue is a condition of the rule language on 15-minute bars, such as `rsi(8) < 30`.
"""

from functools import cache
from math import floor
from typing import NamedTuple

HIGHEST_LEVEL = 40  # and the lowest is its negative

Levels = tuple[int | None, ...]  # a reading of each gauge, in whole steps. None is not known.


class Gauge(NamedTuple):
    expression: str
    noun: str
    step: float  # every threshold is a multiple of this
    unit: str  # with a {} for the number, which is a percentage if a % follows it
    nearest: tuple[str, str]  # the named cues most like a low reading, and like a high one

    def level(self, value: float | None) -> int | None:
        if value is None:
            return None
        return max(-HIGHEST_LEVEL - 1, min(HIGHEST_LEVEL, floor(value / self.step + 1e-9)))

    def figure(self, level: int) -> str:
        value = level * self.step
        return f"{100 * value:g}%" if "{}%" in self.unit else f"{value:g}"


_HOUR, _HOURS, _DAY = ("slide", "rally"), ("sag", "climb"), ("low", "high")
_SWINGS, _VOLUME = ("lull", "storm"), ("desert", "crowd")
# Stored readings are in this order, so a new gauge goes at the end.
GAUGES = (
    Gauge("rsi(8)", "a 2-hour RSI", 5, "{}", _HOUR),
    Gauge("rsi(24)", "a 6-hour RSI", 5, "{}", _HOURS),
    Gauge("stretch(0.25)", "a quarter-hour move", 0.25, "{} deviations", _HOUR),
    Gauge("stretch(2)", "a 2-hour move", 0.25, "{} deviations", _HOUR),
    Gauge("stretch(8)", "an 8-hour move", 0.25, "{} deviations", _HOURS),
    Gauge("stretch(24)", "a 24-hour move", 0.25, "{} deviations", _DAY),
    Gauge("heat", "volatility", 0.1, "{} times the usual", _SWINGS),
    Gauge("crowding", "volume", 0.1, "{} times the usual", _VOLUME),
    Gauge("swell(1)", "an hourly swing", 0.2, "{} times the usual", _SWINGS),
    Gauge("swell(6)", "a 6-hour peak in volatility", 0.2, "{} times the usual", _SWINGS),
    Gauge("day_position", "a height in the day's range", 0.1, "{}%", _DAY),
    Gauge("atr(2) / atr(16)", "a half-hour range", 0.1, "{} times the 4-hour one", _SWINGS),
    Gauge("volume / sma(volume, 16)", "a bar's volume", 0.2, "{} times the recent", _VOLUME),
    Gauge("(close - sma(20)) / atr(16)", "a lead on the 5-hour average", 0.5, "{} ATR", _HOURS),
    Gauge("stdev(8) / stdev(32)", "a 2-hour band width", 0.1, "{} times the 8-hour one", _SWINGS),
    Gauge("macd_hist / atr(16)", "a MACD histogram", 0.1, "{} ATR", _HOUR),
    Gauge("(close - low) / atr(16)", "a rebound within the bar", 0.1, "{} ATR", _HOUR),
    Gauge("highest(16) / close - 1", "a gap to the 4-hour high", 0.0025, "{}%", _DAY[::-1]),
    Gauge("close / lowest(16) - 1", "a rise from the 4-hour low", 0.0025, "{}%", _DAY),
    Gauge("rsi(volume, 8)", "a 2-hour RSI of volume", 2.5, "{}", _VOLUME),
    Gauge("forecast", "a volatility forecast", 0.1, "{}% a year", _SWINGS),
)


class Threshold(NamedTuple):
    """A coined cue: that a gauge reads at least `level`, or else under it."""

    place: int  # in `GAUGES`
    is_high: bool
    level: int

    @property
    def cue(self) -> str:
        gauge = GAUGES[self.place]
        return f"{gauge.expression} {'>=' if self.is_high else '<'} {gauge.figure(self.level)}"

    @property
    def name(self) -> str:
        return f"{GAUGES[self.place].noun} {'of ' * self.is_high}{self._bound}"

    @property
    def clause(self) -> str:
        article, _, rest = (noun := GAUGES[self.place].noun).partition(" ")
        return f"{f'the {rest}' if article in ('a', 'an') else noun} is {self._bound}"

    @property
    def nearest(self) -> str:
        return GAUGES[self.place].nearest[self.is_high]

    @property
    def _bound(self) -> str:
        gauge = GAUGES[self.place]
        amount = gauge.unit.format(gauge.figure(self.level).rstrip("%").replace("-", "−"))
        return f"{'at least' if self.is_high else 'under'} {amount}"

    def holds(self, levels: Levels) -> bool:
        level = levels[self.place] if self.place < len(levels) else None
        return level is not None and (level >= self.level) == self.is_high


@cache
def thresholds() -> dict[str, Threshold]:
    """Every cue that can be coined, by its text."""
    every = (
        Threshold(place, is_high, level)
        for place in range(len(GAUGES))
        for is_high in (False, True)
        for level in range(-HIGHEST_LEVEL, HIGHEST_LEVEL + 1)
    )
    return {threshold.cue: threshold for threshold in every}
