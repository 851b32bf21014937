"""A Golem's own chance: SplitMix64, whose whole state is one number."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

_MASK = 2**64 - 1
_GOLDEN = 0x9E3779B97F4A7C15


def scramble(value: int) -> int:
    value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK
    return value ^ (value >> 31)


@dataclass(slots=True)
class Dice:
    state: int

    @classmethod
    def seeded(cls, seed: int, stream: int) -> "Dice":
        """Streams are independent, so that drawing from one never shifts another."""
        return cls(scramble((scramble(seed) + (stream + 1) * _GOLDEN) & _MASK))

    def bits(self) -> int:
        self.state = (self.state + _GOLDEN) & _MASK
        return scramble(self.state)

    def roll(self) -> float:
        """From 0 up to, but not including, 1."""
        return (self.bits() >> 11) / 2**53

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self.roll()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.bits() % len(choices)]
