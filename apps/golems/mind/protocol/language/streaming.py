"""Evaluating many expressions as candles arrive. `Watch` is the plan, and `WatchState` the memory.

A `Watch` holds nothing that changes, so it can be cached, or made anew when the expressions
change. An indicator that is new to a state reads whatever past the state holds of its series.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import dist, fsum, nan, sqrt
from typing import NamedTuple

from apps.golems.mind.protocol.language.measures import MEASURES, Measures
from apps.golems.mind.protocol.language.parser import parse
from apps.golems.mind.protocol.language.program import (
    LARGEST_VALUE,
    TOLERANCE,
    WINDOWS,
    Program,
    Step,
    smoothing,
)
from apps.golems.mind.protocol.language.tree import Kind
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.market.candles import Candle


class Inputs(NamedTuple):
    """What candles cannot tell, each as a share a year. None is not known."""

    rate: float | None = None
    pool_yield: float | None = None
    forecast: float | None = None


NO_INPUTS = Inputs()


class Watched(NamedTuple):
    bar_seconds: int
    text: str
    kind: Kind = "condition"


class ClosedBar(NamedTuple):
    bar_seconds: int
    closes_at: int
    values: dict[str, float]  # by the text of each expression; NaN is missing

    def fires(self, text: str) -> bool:
        return self.values[text] == 1

    def amount(self, text: str) -> float | None:
        value = self.values[text]
        return value if value == value else None


@dataclass(slots=True)
class Bars:
    """The bar that is forming, and what indicators remember of those before it."""

    closes_at: int = 0  # 0 while none is forming
    open: float = 0.0
    high: float = 0.0
    low: float = 0.0
    close: float = 0.0
    volume: float = 0.0
    pasts: dict[str, list[float]] = field(default_factory=dict)  # by `Step.key`, oldest first
    averages: dict[str, float] = field(default_factory=dict)


@dataclass(slots=True)
class WatchState:
    measures: Measures = field(default_factory=Measures)
    inputs: Inputs = NO_INPUTS
    bars: dict[int, Bars] = field(default_factory=dict)  # by length in seconds


class Watch:
    def __init__(self, watched: Iterable[Watched]) -> None:
        by_bar: dict[int, list[Watched]] = {}
        for each in watched:
            by_bar.setdefault(each.bar_seconds, []).append(each)
        self._plans = {seconds: _Plan(seconds, by_bar[seconds]) for seconds in sorted(by_bar)}

    def take(
        self, state: WatchState, candle: Candle, inputs: Inputs = NO_INPUTS
    ) -> list[ClosedBar]:
        """Take the next candle, with the inputs as it closed, and evaluate each bar that ends.

        A bar whose last candle never came ends when a later one does, on what was known before.
        """
        if candle.closes_at <= state.measures.last_close_at:
            return []
        if state.bars.keys() != self._plans.keys():
            state.bars = {seconds: state.bars.get(seconds) or Bars() for seconds in self._plans}
        closed = [
            self._plans[seconds].close(state)
            for seconds, bar in state.bars.items()
            if 0 < bar.closes_at <= candle.opens_at
        ]
        state.measures.take(candle)
        state.inputs = inputs
        for seconds, bar in state.bars.items():
            if bar.closes_at:
                bar.high, bar.low = max(bar.high, candle.high), min(bar.low, candle.low)
                bar.close = candle.close
                bar.volume += candle.volume
            else:
                bar.closes_at = (candle.opens_at // seconds + 1) * seconds
                bar.open, bar.high, bar.low, bar.close, bar.volume = candle[2:]
            if candle.closes_at >= bar.closes_at:
                closed.append(self._plans[seconds].close(state))
        return closed


class _Plan:
    """The steps for one bar length."""

    def __init__(self, seconds: int, watched: list[Watched]) -> None:
        program = Program()
        self.seconds = seconds
        self.places = {each.text: program.add(parse(each.text, each.kind)) for each in watched}
        self.steps = program.steps
        self.kept = [0] * len(self.steps)  # how many of each step's values must be remembered
        for step in self.steps:
            if step.op in WINDOWS:
                needed = int(step.setting) + (step.op == "previous")
                self.kept[step.args[0]] = max(self.kept[step.args[0]], needed)
        self.keys = {step.key for step in self.steps}
        self.past_keys = {s.key for s, kept in zip(self.steps, self.kept, strict=True) if kept}

    def close(self, state: WatchState) -> ClosedBar:
        bar = state.bars[self.seconds]
        self._forget_unused(bar)
        values: list[float] = []
        for step, kept in zip(self.steps, self.kept, strict=True):
            op, args, setting, key = step
            if len(args) == 2:
                value = _BINARY[op](values[args[0]], values[args[1]])
            elif not args:
                value = setting if op == "number" else _reading(step, bar, state)
            elif (value := values[args[0]]) != value:
                pass
            elif op in WINDOWS:
                value = _window(step, bar.pasts[self.steps[args[0]].key], bar.averages)
            else:
                value = abs(value) if op == "abs" else 1 - value
            if kept and value == value:
                past = bar.pasts.setdefault(key, [])
                past.append(value)
                del past[:-kept]
            values.append(value)
        closes_at, bar.closes_at = bar.closes_at, 0
        results = {text: values[place] for text, place in self.places.items()}
        return ClosedBar(self.seconds, closes_at, results)

    def _forget_unused(self, bar: Bars) -> None:
        for key in bar.pasts.keys() - self.past_keys:
            del bar.pasts[key]
        for key in bar.averages.keys() - self.keys:
            del bar.averages[key]


def _reading(step: Step, bar: Bars, state: WatchState) -> float:
    if step.op in MEASURES:
        return state.measures.read(step.op, step.setting)
    if step.op == "hour":
        return bar.closes_at % DAY // HOUR
    if step.op == "weekday":
        return (bar.closes_at // DAY + 3) % 7  # 1 January 1970 was a Thursday
    value: float | None = getattr(state.inputs if step.op in Inputs._fields else bar, step.op)
    return nan if value is None else value


def _window(step: Step, past: list[float], averages: dict[str, float]) -> float:
    op, length = step.op, int(step.setting)
    if step.key in averages:
        averages[step.key] += smoothing(step) * (past[-1] - averages[step.key])
        return averages[step.key]
    if op == "previous":
        return past[-1 - length] if len(past) > length else nan
    if len(past) < length:
        return nan
    window = past[-length:]
    if op in ("highest", "lowest"):
        return max(window) if op == "highest" else min(window)
    mean = fsum(window) / length
    if op == "stdev":
        deviation = dist(window, [mean] * length) / sqrt(length)
        return deviation if deviation > TOLERANCE * abs(mean) else 0.0
    if op != "sma":
        averages[step.key] = mean  # an exponential average starts as the plain one
    return mean


def _minus(a: float, b: float) -> float:
    difference = a - b
    return 0.0 if abs(difference) <= TOLERANCE * (abs(a) + abs(b)) else difference


def _bounded(value: float) -> float:
    return value if abs(value) <= LARGEST_VALUE else nan


def _comparison(below: int, equal: int, above: int) -> Callable[[float, float], float]:
    def compare(a: float, b: float) -> float:
        gap = _minus(a, b)
        return below if gap < 0 else above if gap > 0 else equal if gap == 0 else nan

    return compare


_BINARY: dict[str, Callable[[float, float], float]] = {
    "+": lambda a, b: _minus(a, -b),
    "-": _minus,
    "*": lambda a, b: _bounded(a * b),
    "/": lambda a, b: _bounded(a / b) if b else nan,
    "min": lambda a, b: a if a <= b else b if b < a else nan,
    "max": lambda a, b: a if a >= b else b if b > a else nan,
    "<": _comparison(1, 0, 0),
    "<=": _comparison(1, 1, 0),
    ">": _comparison(0, 0, 1),
    ">=": _comparison(0, 1, 1),
    "==": _comparison(0, 1, 0),
    "!=": _comparison(1, 0, 1),
    # One false side settles `and`, and one true side `or`, even if the other is missing.
    "and": lambda a, b: 0 if a == 0 or b == 0 else a * b,
    "or": lambda a, b: 1 if a == 1 or b == 1 else a + b,
}
