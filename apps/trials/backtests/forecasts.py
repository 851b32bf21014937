"""The mind's own forecaster, run over past candles. It takes seconds a year, so it is kept."""

from collections.abc import Callable
from threading import Lock

import numpy as np

from apps.golems import mind
from apps.golems.mind.protocol.language.vectorised import Floats
from apps.market.candles import Candle
from apps.market.series import Series

STAGE = "Running the forecaster"
MOST_KEPT = 8


class _Run:
    """If `progress` raises, the next call goes on from where this one stopped."""

    def __init__(self, candles: Series) -> None:
        self._span = candles[0].opens_at, candles[-1].closes_at
        self._rest = mind.forecasts(candles)
        self._made: list[tuple[int, float]] = []
        self._lock = Lock()

    def finish(self, progress: Callable[[str, float], None]) -> Floats:
        first, last = self._span
        with self._lock:
            for at, forecast in self._rest:
                self._made.append((at, forecast))
                progress(STAGE, (at - first) / (last - first))
        return np.array(self._made, float).reshape(-1, 2).T


_runs: dict[tuple[Candle, Candle, int], _Run] = {}


def forecasts(candles: Series, progress: Callable[[str, float], None]) -> Floats:
    """A row of times, and a row of the forecast that was made at each."""
    key = candles[0], candles[-1], len(candles)
    kept = _runs.pop(key, None)
    run = _runs[key] = kept or _Run(candles)
    for stale in list(_runs)[:-MOST_KEPT]:
        _runs.pop(stale, None)
    return run.finish(progress)
