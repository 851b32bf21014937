"""A Library as one shelf of stippled spines. Places are percentages of the picture."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from apps.world.library import Volume

MOST_SPINES, FEWEST_PLACES = 120, 30
_DOTS = (45, 150, 300, 520)  # in a tile 47 pixels square, by Golems that validated the entry


class Spine(NamedTuple):
    x: str
    width: str
    top: int
    height: int
    grain: str
    title: str


def spines(volumes: Sequence[Volume]) -> list[Spine]:
    shown = sorted(volumes[:MOST_SPINES], key=lambda volume: volume.row.subject)
    pitch = 100 / max(len(shown), FEWEST_PLACES)
    found = []
    for place, volume in enumerate(shown):
        height = round(15 + 85 * volume.row.confidence)
        tone = "bone" if volume.shelf == "essential" else "rose"
        grain = f"{tone}-{min(len(volume.proved_by), len(_DOTS) - 1)}"
        x, width = f"{pitch * place:.2f}", f"{0.82 * pitch:.2f}"
        found.append(Spine(x, width, 100 - height, height, grain, str(volume.row)))
    return found


@cache
def grains() -> list[tuple[str, str, str]]:
    """The name, tone and dots of each pattern."""
    dice = Random(2)
    tiles = [
        "".join(f"M{dice.randint(0, 47)} {dice.randint(0, 47)}h0" for _ in range(count))
        for count in _DOTS
    ]
    return [
        (f"{tone}-{n}", tone, dots) for tone in ("bone", "rose") for n, dots in enumerate(tiles)
    ]
