"""A parsed expression, and the limits of its size."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal["condition", "number"]

MOST_CHARACTERS = 2_000
MOST_PARTS = 80  # words, numbers and operators
MOST_DEPTH = 16
MOST_BARS = 2_000  # for one indicator
MOST_LOOKBACK = 5_000  # bars, for indicators of indicators
LARGEST_NUMBER = 1e12

ARITHMETIC = ("+", "-", "*", "/")
# Each comparison, and the one that says the same with its sides exchanged.
MIRRORED = {
    "<": ">",
    "<=": ">=",
    ">": "<",
    ">=": "<=",
    "==": "==",
    "!=": "!=",
    "crosses above": "crosses below",
    "crosses below": "crosses above",
}


class Node(NamedTuple):
    op: str  # "number", "negative", an operator, or a word of the vocabulary
    args: tuple["Node", ...] = ()
    value: float = 0.0  # of a number

    def walk(self) -> Iterator["Node"]:
        """This node and all within it, in the order in which their numbers are written."""
        yield self
        for arg in self.args:
            yield from arg.walk()

    @property
    def depth(self) -> int:
        return 1 + max((arg.depth for arg in self.args), default=0)


def number(value: float) -> Node:
    return Node("number", value=value + 0.0)  # the sum is a float, and never -0.0


def joined(op: str, parts: list[Node]) -> Node:
    """`and` or `or` of the parts, as one flat node."""
    flat = [each for part in parts for each in (part.args if part.op == op else (part,))]
    return Node(op, tuple(flat)) if len(flat) > 1 else flat[0]
