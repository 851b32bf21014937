"""Drawing in dust. Lengths are in cloud radii, with y pointing down."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]

_GRAINS_PER_RADIUS = 260


class Speck(NamedTuple):
    """A grain, or with a size, a star."""

    x: float
    y: float
    size: float
    light: float


class Stipple:
    """Gathers specks. The same seed and strokes give the same ones."""

    def __init__(self, seed: str) -> None:
        # Only `random()` is promised to repeat across Python versions.
        self.draw = random.Random(seed).random
        self.specks: list[Speck] = []

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self.draw()

    def scatter(self, spread: float) -> float:
        return spread * (self.draw() + self.draw() - 1)

    def grain(self, place: Point, light: float, spread: float = 0) -> None:
        self.star((place[0] + self.scatter(spread), place[1] + self.scatter(spread)), 0, light)

    def star(self, place: Point, size: float, light: float = 1) -> None:
        self.specks.append(
            Speck(round(place[0], 3), round(place[1], 3), round(size, 4), round(light, 2))
        )

    def line(
        self, points: Sequence[Point], light: float, spread: float = 0.002, density: float = 1
    ) -> None:
        for start, end in pairwise(points):
            grains = math.ceil(math.dist(start, end) * _GRAINS_PER_RADIUS * density)
            for step in range(grains):
                place = towards(start, end, step / grains)
                self.grain(place, light * self.between(0.5, 1), spread)


def polar(angle: float, radius: float, centre: Point = (0, 0)) -> Point:
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def ellipse(centre: Point, across: float, down: float, corners: int = 48) -> list[Point]:
    turns = (math.tau * step / corners for step in range(corners + 1))
    return [(centre[0] + across * math.cos(t), centre[1] + down * math.sin(t)) for t in turns]
