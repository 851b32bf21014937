"""The market's seasons, from the closes at midnight UTC that had passed by then."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from apps.golems.mind.protocol.terms import DAY
from apps.market.models import ClosedCandle

_MONTH, _FORTNIGHT = 30, 14
_LEAST_PAST_DAYS, _MOST_PAST_DAYS = 30, 365


class Season(NamedTuple):
    """A rank is the share of past days that were calmer. Each is NaN without enough prices."""

    month_move: float
    month_rank: float
    fortnight_rank: float


class SeasonCache:
    """Lasts for one sweep, in which many Golems ask about the same few days."""

    def __init__(self) -> None:
        self._of_day = cache(_season)

    def at(self, time: int) -> Season:
        return self._of_day(time // DAY)


def _season(day: int) -> Season:
    midnights = range((day - _MOST_PAST_DAYS - _MONTH) * DAY, day * DAY + 1, DAY)
    known = dict(ClosedCandle.objects.filter(pk__in=midnights).values_list("pk", "close"))
    closes = np.array([known.get(midnight, np.nan) for midnight in midnights])
    moves = np.diff(np.log(closes))
    month_move = float(closes[-1] / closes[-1 - _MONTH] - 1)
    return Season(month_move, _rank(moves, _MONTH), _rank(moves, _FORTNIGHT))


def _rank(moves: np.ndarray, days: int) -> float:
    # A window may lack a fifth of its days, so that one outage does not cancel a month.
    windows = sliding_window_view(moves, days)[-1 - _MOST_PAST_DAYS :]
    whole = np.isnan(windows).sum(axis=1) <= days // 5
    if not whole[-1] or whole.sum() <= _LEAST_PAST_DAYS:
        return np.nan
    *past, present = np.nanstd(windows[whole], axis=1)
    return float(np.mean(np.array(past) < present))
