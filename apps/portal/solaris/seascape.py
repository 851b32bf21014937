"""The sky and water behind Solaris: a mezzotint for each weather, the same on every request."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from apps.world.solaris import Weather

WIDTH, HEIGHT = 2_000, 700
HORIZON = 0.36

Field = NDArray[np.float64]


class Layer(NamedTuple):
    colour: str
    opacity: float
    width: float
    path: str


class Climate(NamedTuple):
    """`sky` gives the density of dust from x (0 to 1) and altitude (0 at the horizon, to 1)."""

    colour: str
    swell: float
    stars: int
    sky: Callable[[Field, Field], Field]


def _billows(x: Field, y: Field) -> Field:
    """Smooth and irregular, from about -1 to 1."""
    swirls: Field = (
        np.sin(9 * x + 2.1 * np.sin(4 * y + 5 * x))
        + np.sin(17 * x - 7 * y + 1.7 * np.sin(11 * x))
        + np.sin(13 * y + 2 * np.sin(23 * x + 3 * y) + 3 * x)
    )
    return swirls / 2.4


def _aurora(x: Field, up: Field) -> Field:
    above = up - (0.34 + 0.16 * np.sin(8 * x + 1) + 0.06 * np.sin(21 * x))
    rays = 0.6 + 0.4 * np.sin(190 * x + 5 * np.sin(37 * x))
    return np.where(above > 0, np.exp(-above * 5) * rays, 0.04 * np.exp(above * 4))


def _storm(x: Field, up: Field) -> Field:
    base = 0.42 + 0.16 * _billows(x, up / 3)
    cloud = np.exp(-(up - base) * 3) * (0.55 + 0.45 * _billows(2 * x, up))
    rain = 0.16 * np.clip(np.sin(14 * (x - 0.04 * up)), 0, 1) * (np.sin(900 * (x - 0.04 * up)) > 0)
    return np.where(up > base, cloud, rain)


def _fog(x: Field, up: Field) -> Field:
    return np.exp(-up * 3.4) * (0.62 + 0.38 * _billows(x / 2, 2.5 * up))


def _calm(x: Field, up: Field) -> Field:
    return np.exp(-up * 7) * (0.25 + 0.75 * np.exp(-(((x - 0.62) * 4) ** 2)))


def _scattered(x: Field, up: Field) -> Field:
    clouds = np.clip(_billows(0.9 * x, 2.2 * up) - 0.3, 0, 1) * np.sin(np.pi * up)
    return 0.9 * clouds + 0.5 * np.exp(-up * 11)


_CLIMATES: dict[Weather, Climate] = {
    "aurora": Climate("#86a592", 1.0, 120, _aurora),
    "storm": Climate("#aa7088", 2.3, 0, _storm),
    "fog": Climate("#8888b4", 0.5, 15, _fog),
    "calm": Climate("#c8b890", 0.3, 260, _calm),
    "scattered": Climate("#988090", 1.0, 110, _scattered),
}


@cache
def seascape(weather: Weather) -> list[Layer]:
    climate, dice = _CLIMATES[weather], np.random.default_rng(7)
    x, up = dice.random((2, 70_000))
    dust = dice.random(x.size) < climate.sky(x, up) * np.minimum(1, 5 * (1 - up))
    star_x, star_y = dice.random((2, climate.stars))
    troughs, crests = _water(climate.swell, dice)
    return [
        Layer(climate.colour, 0.62, 1.3, _dots(x[dust], HORIZON * (1 - up[dust]))),
        Layer("#c4b0bc", 0.7, 1.5, _dots(star_x, 0.9 * HORIZON * star_y)),
        Layer("#aa7088", 0.55, 1.25, troughs),
        Layer("#cc90a8", 0.7, 1.5, crests),
    ]


def _water(swell: float, dice: np.random.Generator) -> tuple[str, str]:
    """Lines of swell, which crowd together towards the horizon and catch the light on top."""
    rows, count = 40, 60_000
    x = dice.random(count)
    row = dice.integers(1, rows + 1, count)
    near = (row / rows) ** 1.9
    along = (x - 0.5) / (0.018 + 0.075 * near) + dice.uniform(0, 7, rows + 1)[row]
    wave = 0.7 * np.sin(along) + 0.3 * np.sin(2.3 * along + row)
    blur = 0.0032 * near * dice.exponential(1, count)
    y = HORIZON + (1 - HORIZON) * near - 0.017 * swell * near * wave + blur
    kept = dice.random(count) < (0.42 + 0.4 * wave) * np.clip(4 * (1 - y), 0, 1)
    low, high = kept & (wave <= 0.72), kept & (wave > 0.72)
    return _dots(x[low], y[low]), _dots(x[high], y[high])


def _dots(x: Field, y: Field) -> str:
    """Each is a step from the last, in reading order, which takes a third of the bytes."""
    points = np.rint(np.column_stack((x * WIDTH, y * HEIGHT))).astype(int)
    points = points[np.lexsort(points.T)]
    steps = np.diff(points, axis=0, prepend=[[0, 0]])
    return "M0 0" + "".join(f"m{dx} {dy}h0" for dx, dy in steps.tolist())
