"""Lethe: a ribbon of dust that winds down the page, a reach of it beside each sentence."""

from functools import cache
from math import cos, sin, tau
from random import Random

from apps.world.models import LetheEntry

BENDS = 12  # reaches in a whole meander; the stylesheet indents each sentence to match
_CURRENTS = (0.04, 0.15, 0.3, 0.38, 0.5, 0.57, 0.7, 0.86, 0.96)  # from bank to bank


@cache
def reaches() -> list[tuple[str, str]]:
    """For each, its fine dust and its bright, as SVG paths in a box 1000 square."""
    dice = Random(5)

    def dust(bend: int, count: int, spread: float) -> str:
        dots = []
        for _ in range(count):
            down, current = dice.random(), dice.choice(_CURRENTS)
            turn = tau * (bend + down) / BENDS
            across = dice.gauss(current + 0.045 * sin(4 * turn + 19 * current), spread)
            dots.append(f"M{310 * across + 340 * (1 - cos(turn)):.0f} {1000 * down:.0f}h0")
        return "".join(dots)

    return [(dust(bend, 1_000, 0.03), dust(bend, 220, 0.008)) for bend in range(BENDS)]


def brightness(entry: LetheEntry) -> str:
    """`entry` comes from `lethe.river`, which judges whether it is trusted."""
    if entry.is_trusted:  # type: ignore[attr-defined]
        return "trusted"
    if entry.validations > entry.contradictions:
        return "confirmed"
    return "doubted" if entry.contradictions > entry.validations else "untried"
