"""The one shape that prices take. Plain Python, so that the mind can import it."""

from typing import NamedTuple

# Coarser candles can be checked, but a Golem cannot live on them.
COARSEST_LIVABLE_SECONDS = 300


class Candle(NamedTuple):
    opens_at: int  # Unix seconds
    closes_at: int
    open: float  # US dollars per ETH
    high: float
    low: float
    close: float
    volume: float  # ETH
