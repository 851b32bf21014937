"""Trees as one flat list of simple steps, which both evaluators run. No step appears twice.

A condition is 1 or 0. NaN is a missing value: too few bars so far, an input that was not given,
or a division by zero. A comparison with it is missing too, and so does not fire.
"""

from functools import reduce
from hashlib import blake2b
from typing import NamedTuple

from apps.golems.mind.protocol.language.parser import parse
from apps.golems.mind.protocol.language.tree import Node
from apps.golems.mind.protocol.language.vocabulary import WORDS

# Two numbers this close, for their size, are equal. So rounding never decides a comparison.
TOLERANCE = 1e-11
LARGEST_VALUE = 1e100  # anything larger is missing, so nothing overflows
# Steps that read the past of their one argument. They skip the bars at which it is missing.
WINDOWS = ("sma", "ema", "wilder", "stdev", "highest", "lowest", "previous")


class Step(NamedTuple):
    op: str
    args: tuple[int, ...]  # the places of earlier steps
    setting: float  # a number's value, or a length
    key: str  # the same in every program, so stored state can be filed under it


class Program:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._places: dict[tuple[str, tuple[int, ...], float], int] = {}

    def add(self, node: Node) -> int:
        """The place of the step that gives `node`'s value."""
        word = WORDS.get(node.op)
        if word and word.definition:
            return self.add(parse(word.definition))
        settings = [arg.value for arg in word.parameters_of(node)] if word else []
        args = [self.add(arg) for arg in node.args[: len(node.args) - len(settings)]]
        if node.op in ("and", "or"):
            return reduce(lambda left, right: self._step(node.op, left, right), args)
        if settings:
            return self._indicator(node.op, args, settings)
        return self._operator(node.op, args, node.value)

    def _operator(self, op: str, args: list[int], value: float) -> int:
        step = self._step
        if op == "negative":
            return step("-", step("number"), *args)
        if op in ("crosses above", "crosses below"):
            lead = step("-", *(args if op == "crosses above" else reversed(args)))
            was_behind = step("<=", step("previous", lead, setting=1), step("number"))
            return step("and", step(">", lead, step("number")), was_behind)
        return step(op, *args, setting=value)

    def _indicator(self, op: str, args: list[int], settings: list[float]) -> int:
        step, length = self._step, settings[0]
        match op:
            case "rsi":
                move = step("-", *args, step("previous", *args, setting=1))
                gains = step("wilder", step("max", move, step("number")), setting=length)
                moves = step("wilder", step("abs", move), setting=length)
                return step("*", step("/", gains, moves), step("number", setting=100))
            case "atr":
                before = step("previous", step("close"), setting=1)
                top, bottom = step("max", step("high"), before), step("min", step("low"), before)
                return step("wilder", step("-", top, bottom), setting=length)
            case "bb_upper" | "bb_lower":
                deviation = step("stdev", *args, setting=length)
                width = step("*", deviation, step("number", setting=settings[1]))
                sign = "+" if op == "bb_upper" else "-"
                return step(sign, step("sma", *args, setting=length), width)
            case "macd" | "macd_signal" | "macd_hist":
                line = step("-", *(step("ema", *args, setting=each) for each in settings[:2]))
                if op == "macd":
                    return line
                signal = step("ema", line, setting=settings[2])
                return signal if op == "macd_signal" else step("-", line, signal)
            case "change":
                before = step("previous", *args, setting=length)
                return step("/", step("-", *args, before), step("abs", before))
        return step(op, *args, setting=length)

    def _step(self, op: str, *args: int, setting: float = 0.0) -> int:
        place = self._places.setdefault((op, args, setting), len(self.steps))
        if place == len(self.steps):
            name = " ".join((op, repr(float(setting)), *(self.steps[arg].key for arg in args)))
            key = blake2b(name.encode(), digest_size=8).hexdigest()
            self.steps.append(Step(op, args, float(setting), key))
        return place


def smoothing(step: Step) -> float:
    """The weight that an `ema` or a `wilder` gives to each new value."""
    return 2 / (step.setting + 1) if step.op == "ema" else 1 / step.setting
