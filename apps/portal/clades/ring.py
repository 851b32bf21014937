"""A clade as a ring of Spectres, strung together by what they have taught each other."""

from collections.abc import Mapping, Sequence
from math import cos, dist, sin, tau
from random import Random
from typing import NamedTuple

from apps.golems.models import Golem
from apps.portal.spectre.embedding import still_url

MOST_DOTS = 420


class RingMember(NamedTuple):
    """A box in a picture 1000 square."""

    x: int
    y: int
    size: int
    still_url: str
    golem: Golem

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.size // 2, self.y + self.size // 2

    @property
    def foot(self) -> int:
        return self.y + round(0.93 * self.size)


class Ring(NamedTuple):
    seats: list[RingMember]
    threads: str  # an SVG path of dots


def ring(golems: Sequence[Golem], taught: Mapping[tuple[int, int], int]) -> Ring:
    """`taught` counts entries by author and reader. The more there are, the denser the thread."""
    size = {0: 0, 1: 800, 2: 460}.get(len(golems)) or min(380, 1_900 // max(1, len(golems)) + 20)
    radius = 490 - size // 2 if len(golems) > 1 else 0
    seats = {}
    for place, golem in enumerate(golems):
        angle = tau * (place / len(golems) - 0.25) + (len(golems) == 2)
        x, y = (round(500 + radius * turn(angle) - size / 2) for turn in (cos, sin))
        seats[golem.pk] = RingMember(x, y, size, still_url(golem), golem)
    pairs = {pair: count for pair, count in taught.items() if seats.keys() >= set(pair)}
    most = min(MOST_DOTS, 5_000 // max(1, len(pairs)))
    threads = (
        _thread(seats[author], seats[reader], min(most, 40 + 28 * count))
        for (author, reader), count in pairs.items()
    )
    return Ring(list(seats.values()), "".join(threads))


def _thread(author: RingMember, reader: RingMember, dots: int) -> str:
    dice = Random(f"{author.golem.pk} {reader.golem.pk}")
    (ax, ay), (bx, by) = author.centre, reader.centre
    clear = min(0.45, 0.3 * author.size / dist(author.centre, reader.centre))
    path = []
    for _ in range(dots):
        along = dice.uniform(clear, 1 - clear)
        # It bows to one side, so that the thread coming back is a thread of its own.
        aside = along * (1 - along) * dice.gauss(0.16, 0.028)
        x, y = (
            ax + (bx - ax) * along - (by - ay) * aside,
            ay + (by - ay) * along + (bx - ax) * aside,
        )
        path.append(f"M{x:.0f} {y:.0f}h0")
    return "".join(path)
