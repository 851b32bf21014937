from collections.abc import Callable

import numpy as np

from apps.golems.mind.protocol.language.measures import MEASURES
from apps.golems.mind.protocol.language.program import (
    LARGEST_VALUE,
    TOLERANCE,
    WINDOWS,
    Program,
    Step,
)
from apps.golems.mind.protocol.language.tree import Node
from apps.golems.mind.protocol.language.vectorised.prices import Prices
from apps.golems.mind.protocol.language.vectorised.windows import Floats, window
from apps.golems.mind.protocol.terms import DAY, HOUR

_MOST_REMEMBERED = 8_000_000  # values, over all steps: 64 MB


class Evaluator:
    """Expressions on the closed bars of one length. Steps that they share are computed once."""

    def __init__(
        self, prices: Prices, bar_seconds: int, inputs: Callable[[str], Floats] | None = None
    ) -> None:
        """`inputs` gives a field of `Inputs` as each candle closed, with NaN for not known."""
        self._prices, self._inputs = prices, inputs
        self._program = Program()
        self._values: dict[int, Floats] = {}
        ends = (prices.opens_at // bar_seconds + 1) * bar_seconds
        is_last = np.append(ends[1:] != ends[:-1], prices.closes_at[-1] >= ends[-1])
        self.last_candles = np.flatnonzero(is_last)  # of each bar
        self.closes_at = ends[self.last_candles]
        self._first_candles = np.append(0, self.last_candles + 1)[:-1]

    def values(self, node: Node) -> Floats:
        """At each bar's close. A condition is 1 or 0, and NaN is missing."""
        with np.errstate(all="ignore"):
            return self._value(self._program.add(node))

    def _value(self, place: int) -> Floats:
        values = self._values.pop(place, None)
        if values is None:
            values = self._compute(self._program.steps[place])
        self._values[place] = values
        if len(self._values) > max(32, _MOST_REMEMBERED // (len(values) + 1)):
            del self._values[next(iter(self._values))]  # the one that was used longest ago
        return values

    def _compute(self, step: Step) -> Floats:
        args = [self._value(arg) for arg in step.args]
        if step.op in WINDOWS:
            return window(step, *args)
        return _OPERATIONS[step.op](*args) if args else self._reading(step)

    def _reading(self, step: Step) -> Floats:
        prices, last = self._prices, self.last_candles
        if step.op == "number" or not len(last):
            return np.full(len(last), step.setting)
        if step.op in MEASURES:
            return prices.measure(step.op, step.setting, last)
        if step.op in _GATHERED:
            column = getattr(prices, step.op)[: last[-1] + 1]
            gathered: Floats = _GATHERED[step.op].reduceat(column, self._first_candles)
            return gathered
        match step.op:
            case "open":
                return prices.open.take(self._first_candles)
            case "close":
                return prices.close[last]
            case "hour":
                return (self.closes_at % DAY // HOUR).astype(float)
            case "weekday":
                return ((self.closes_at // DAY + 3) % 7).astype(float)
        return self._inputs(step.op)[last] if self._inputs else np.full(len(last), np.nan)


def _minus(a: Floats, b: Floats) -> Floats:
    difference = a - b
    return np.where(np.abs(difference) <= TOLERANCE * (np.abs(a) + np.abs(b)), 0.0, difference)


def _bounded(values: Floats) -> Floats:
    return np.where(np.abs(values) <= LARGEST_VALUE, values, np.nan)


def _comparison(holds: np.ufunc) -> Callable[[Floats, Floats], Floats]:
    def compare(a: Floats, b: Floats) -> Floats:
        gap = _minus(a, b)
        return np.where(np.isnan(gap), np.nan, holds(gap, 0))

    return compare


_GATHERED: dict[str, np.ufunc] = {"high": np.maximum, "low": np.minimum, "volume": np.add}
_OPERATIONS: dict[str, Callable[..., Floats]] = {
    "+": lambda a, b: _minus(a, -b),
    "-": _minus,
    "*": lambda a, b: _bounded(a * b),
    "/": lambda a, b: _bounded(a / b),
    "abs": np.abs,
    "min": np.minimum,
    "max": np.maximum,
    "<": _comparison(np.less),
    "<=": _comparison(np.less_equal),
    ">": _comparison(np.greater),
    ">=": _comparison(np.greater_equal),
    "==": _comparison(np.equal),
    "!=": _comparison(np.not_equal),
    "not": lambda a: 1 - a,
    "and": lambda a, b: np.where((a == 0) | (b == 0), 0.0, a * b),
    "or": lambda a, b: np.where((a == 1) | (b == 1), 1.0, a + b),
}
