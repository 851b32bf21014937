from array import array
from collections.abc import Iterable, Sequence
from typing import overload

from apps.market.candles import Candle


class Series(Sequence[Candle]):
    """Candles of one length, oldest first, held in columns: a sixth the size of a list."""

    def __init__(
        self, interval_seconds: int, opens_at: Iterable[int], values: Iterable[Iterable[float]]
    ) -> None:
        """`values` is five columns: open, high, low, close and volume."""
        self.interval_seconds = interval_seconds
        self._opens_at = array("q", opens_at)
        self._open, self._high, self._low, self._close, self._volume = (
            array("d", column) for column in values
        )

    def __len__(self) -> int:
        return len(self._opens_at)

    @overload
    def __getitem__(self, at: int) -> Candle: ...
    @overload
    def __getitem__(self, at: slice) -> list[Candle]: ...
    def __getitem__(self, at: int | slice) -> Candle | list[Candle]:
        if isinstance(at, slice):
            return [self[index] for index in range(*at.indices(len(self)))]
        opens_at = self._opens_at[at]
        return Candle(
            opens_at,
            opens_at + self.interval_seconds,
            self._open[at],
            self._high[at],
            self._low[at],
            self._close[at],
            self._volume[at],
        )
