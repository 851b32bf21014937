"""Evaluating many expressions as candles arrive. `Watch` is the plan, and `WatchState` the memory.

A `Watch` holds nothing that changes, so it can be cached, or made anew when the expressions
change. An indicator that is new to a state reads whatever past the state holds of its series.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from math import dist, fsum, nan, sqrt
from operator import attrgetter, itemgetter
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
        closed = []
        for seconds, bar in state.bars.items():
            if 0 < bar.closes_at <= candle.opens_at:
                closed.append(self._plans[seconds].close(state))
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

    def peek(self, state: WatchState, seconds: int, at: int) -> ClosedBar:
        """What the unfinished bar would give if it closed `at`. The state stays as it is."""
        plan, bar = self._plans[seconds], state.bars.get(seconds) or Bars()
        pasts = {key: bar.pasts[key].copy() for key in plan.past_keys & bar.pasts.keys()}
        copy = replace(bar, closes_at=at, pasts=pasts, averages=bar.averages.copy())
        return plan.close(WatchState(state.measures, state.inputs, {seconds: copy}))


_Compute = Callable[[list[float], Bars, WatchState], float]


class _Plan:
    """The steps for one bar length, each bound to a function of the values before it."""

    def __init__(self, seconds: int, watched: list[Watched]) -> None:
        program = Program()
        self.seconds = seconds
        self.places = {each.text: program.add(parse(each.text, each.kind)) for each in watched}
        steps = program.steps
        kept = [0] * len(steps)  # how many of each step's values must be remembered
        for step in steps:
            if step.op in WINDOWS:
                needed = int(step.setting) + (step.op == "previous")
                kept[step.args[0]] = max(kept[step.args[0]], needed)
        self.numbers = [step.setting for step in steps]
        self.work = [
            (place, _bind(step, steps), step.key, kept[place])
            for place, step in enumerate(steps)
            if step.op != "number" or kept[place]
        ]
        self.keys = {step.key for step in steps}
        self.past_keys = {step.key for step, count in zip(steps, kept, strict=True) if count}

    def close(self, state: WatchState) -> ClosedBar:
        bar, values = state.bars[self.seconds], self.numbers.copy()
        self._forget_unused(bar)
        for place, compute, key, kept in self.work:
            value = values[place] = compute(values, bar, state)
            if kept and value == value:
                past = bar.pasts.setdefault(key, [])
                past.append(value)
                del past[:-kept]
        closes_at, bar.closes_at = bar.closes_at, 0
        results = {text: values[place] for text, place in self.places.items()}
        return ClosedBar(self.seconds, closes_at, results)

    def _forget_unused(self, bar: Bars) -> None:
        for key in bar.pasts.keys() - self.past_keys:
            del bar.pasts[key]
        for key in bar.averages.keys() - self.keys:
            del bar.averages[key]


def _bind(step: Step, steps: list[Step]) -> _Compute:
    if not step.args:
        return _reading(step.op, step.setting)
    first, last = step.args[0], step.args[-1]
    if step.op in ("ema", "wilder"):
        return _exponential(step, steps[first].key)
    if step.op in WINDOWS:
        return _window(step, steps[first].key)
    if step.op in _OUTCOMES:
        return _comparison(first, last, *_OUTCOMES[step.op])
    operate = _OPERATIONS[step.op]
    return lambda values, bar, state: operate(values[first], values[last])


def _reading(word: str, setting: float) -> _Compute:
    if word in MEASURES:
        return lambda _, bar, state: state.measures.read(word, setting)
    match word:
        case "number":
            return lambda _, bar, state: setting
        case "hour":
            return lambda _, bar, state: bar.closes_at % DAY // HOUR
        case "weekday":  # 1 January 1970 was a Thursday
            return lambda _, bar, state: (bar.closes_at // DAY + 3) % 7
    read = attrgetter(word)
    if word in Inputs._fields:
        return lambda _, bar, state: nan if (value := read(state.inputs)) is None else value
    return lambda _, bar, state: read(bar)


def _exponential(step: Step, series: str) -> _Compute:
    source, key, weight = step.args[0], step.key, smoothing(step)
    plain = _window(step._replace(op="sma"), series)

    def compute(values: list[float], bar: Bars, state: WatchState) -> float:
        if (average := bar.averages.get(key)) is None:
            average = plain(values, bar, state)  # it starts as the plain average
        else:
            average += weight * (values[source] - average)
        if average == average:
            bar.averages[key] = average
        return average

    return compute


def _window(step: Step, series: str) -> _Compute:
    source, summarise = step.args[0], _SUMMARIES[step.op]
    length = int(step.setting) + (step.op == "previous")

    def compute(values: list[float], bar: Bars, state: WatchState) -> float:
        if values[source] != values[source] or len(past := bar.pasts[series]) < length:
            return nan
        return summarise(past[-length:])

    return compute


def _comparison(left: int, right: int, below: int, equal: int, above: int) -> _Compute:
    def compute(values: list[float], bar: Bars, state: WatchState) -> float:
        gap = _minus(values[left], values[right])
        return below if gap < 0 else above if gap > 0 else equal if gap == 0 else nan

    return compute


def _deviation(window: list[float]) -> float:
    mean = fsum(window) / len(window)
    deviation = dist(window, [mean] * len(window)) / sqrt(len(window))
    return deviation if deviation > TOLERANCE * abs(mean) else 0.0


def _minus(a: float, b: float) -> float:
    difference = a - b
    return 0.0 if abs(difference) <= TOLERANCE * (abs(a) + abs(b)) else difference


def _bounded(value: float) -> float:
    return value if abs(value) <= LARGEST_VALUE else nan


_SUMMARIES: dict[str, Callable[[list[float]], float]] = {
    "sma": lambda window: fsum(window) / len(window),
    "stdev": _deviation,
    "highest": max,
    "lowest": min,
    "previous": itemgetter(0),
}
# When the left side is below, equal to and above the right.
_OUTCOMES = {
    "<": (1, 0, 0),
    "<=": (1, 1, 0),
    ">": (0, 0, 1),
    ">=": (0, 1, 1),
    "==": (0, 1, 0),
    "!=": (1, 0, 1),
}
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "abs": lambda a, _: abs(a),
    "not": lambda a, _: 1 - a,
    "+": lambda a, b: _minus(a, -b),
    "-": _minus,
    "*": lambda a, b: _bounded(a * b),
    "/": lambda a, b: _bounded(a / b) if b else nan,
    "min": lambda a, b: a if a <= b else b if b < a else nan,
    "max": lambda a, b: a if a >= b else b if b > a else nan,
    # One false side settles `and`, and one true side `or`, even if the other is missing.
    "and": lambda a, b: 0 if a == 0 or b == 0 else a * b,
    "or": lambda a, b: 1 if a == 1 or b == 1 else a + b,
}
