"""How much of what a Golem made by skill could be luck."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from statistics import fmean
from typing import NamedTuple

from apps.golems import returns

_LEAST_HOURS = 24


class Holding(NamedTuple):
    point: returns.Point
    nav: int


def margin_of_skill(hours: Sequence[Holding]) -> int | None:
    """Half the 95% interval of `Sources.skill`, in micro-USD. None in its first day.

    With no skill, each hour's gain over its average share of ETH is as likely to have been a loss.
    """
    pairs = [(before, after) for before, after in pairwise(hours) if before.nav > 0]
    if len(pairs) < _LEAST_HOURS:
        return None
    # About half of a range is in ETH.
    share = fmean((point.position + point.in_ranges / 2) / nav for (point, nav), _ in pairs)
    gains = (
        nav * (returns.move_over_lending(before, after) - share * (after.price / before.price - 1))
        for (before, nav), (after, _) in pairs
    )
    return round(1.96 * hypot(*gains))
