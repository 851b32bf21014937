"""What lives come to, and the ways in which an owner's lives add up."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic import BaseModel


class Figures(BaseModel):
    """One life's measures, by name. A measure of kinds also has their count as its number."""

    numbers: dict[str, float] = {}
    kinds: dict[str, list[str]] = {}

    def __getitem__(self, measure: str) -> float:
        return self.numbers.get(measure, 0)


class LifeFigures(NamedTuple):
    founder_id: int | None
    open: bool  # it can still add to its figures
    figures: Figures


Scope = Callable[[Sequence[LifeFigures], str], float]


def one_life(lives: Sequence[LifeFigures], measure: str) -> float:
    """How near the dead came is no progress."""
    return max((life.figures[measure] for life in lives if life.open), default=0)


def best_ever(lives: Sequence[LifeFigures], measure: str) -> float:
    return max((life.figures[measure] for life in lives), default=0)


def in_all(lives: Sequence[LifeFigures], measure: str) -> float:
    return sum(life.figures[measure] for life in lives)


def kinds_in_all(lives: Sequence[LifeFigures], measure: str) -> float:
    return len({kind for life in lives for kind in life.figures.kinds.get(measure, ())})


def one_lineage(lives: Sequence[LifeFigures], measure: str) -> float:
    totals: dict[int | None, float] = defaultdict(float)
    for life in lives:
        totals[life.founder_id] += life.figures[measure]
    return max(totals.values(), default=0)
