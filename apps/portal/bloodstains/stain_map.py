"""The markets that Golems died in: the day's move across, and volatility up."""

from collections.abc import Sequence
from functools import cache
from math import ceil, cos, exp, log, sin, sqrt, tau
from random import Random
from typing import NamedTuple

from apps.world.bloodstains import Market
from apps.world.models import Stain

_MARGIN = 9  # percent of the picture, on each side
_MOVE_STEP = 0.02


class PlacedStain(NamedTuple):
    x: str
    y: str
    turn: int
    size: str
    stain: Stain


class StainMap(NamedTuple):
    splashes: list[PlacedStain]
    now: tuple[str, str] | None
    moves: list[tuple[str, float]]  # x, and the move there
    swings: list[tuple[str, str]]  # y, and the volatility there


def stain_map(stains: Sequence[Stain], market: Market | None) -> StainMap:
    points = [(stain.day_move, stain.volatility) for stain in stains]
    if market:
        points.append((market.day_move, market.situation.volatility))
    # Both axes are centred on an ordinary day, and reach far enough for every point.
    widest = _MOVE_STEP * max([2, *(ceil(abs(move) / _MOVE_STEP) for move, _ in points)])
    wildest = log(2) * max([1, *(ceil(abs(swing) / log(2)) for _, swing in points)])

    def place(share: float) -> str:
        return f"{50 + (50 - _MARGIN) * share:.1f}"

    spots = [(place(move / widest), place(-swing / wildest)) for move, swing in points]
    crowding = min(1.0, (30 / max(1, len(stains))) ** 0.3)
    return StainMap(
        [
            PlacedStain(x, y, stain.pk * 137 % 360, f"{crowding * _size(stain):.2f}", stain)
            for (x, y), stain in zip(spots, stains, strict=False)
        ],
        spots[-1] if market else None,
        [(place(share), share * widest) for share in (-1, -0.5, 0, 0.5, 1)],
        [(place(-share), f"×{exp(share * wildest):.2g}") for share in (-1, 0, 1)],
    )


def _size(stain: Stain) -> float:
    return min(1.8, 0.9 + 0.15 * sqrt(stain.fired))


@cache
def spatter() -> str:
    """The one splash that every stain is a turned copy of."""
    dice = Random(3)
    lobes = [dice.uniform(0, tau) for _ in range(7)]
    dots = []
    for _ in range(260):
        thrown = dice.random() < 0.4
        angle = dice.gauss(dice.choice(lobes), 0.09) if thrown else dice.uniform(0, tau)
        radius = min(46, dice.expovariate(1 / 17)) if thrown else abs(dice.gauss(0, 9))
        dots.append(f"M{radius * cos(angle):.1f} {radius * sin(angle):.1f}h0")
    return "".join(dots)
