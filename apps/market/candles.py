"""The one shape that prices take. Plain Python, so that the mind can import it."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import singledispatch
from operator import attrgetter
from typing import NamedTuple

# Coarser candles can be checked, but a Golem cannot live on them.
COARSEST_LIVABLE_SECONDS = 300
DOLLARS = "USD", "USDC", "USDT", "USDS", "USDP", "BUSD", "FDUSD", "PYUSD", "RLUSD", "TUSD", "DAI"


class Candle(NamedTuple):
    opens_at: int  # Unix seconds
    closes_at: int
    open: float  # US dollars per ETH
    high: float
    low: float
    close: float
    volume: float  # ETH


class Span(NamedTuple):
    starts_at: int
    ends_at: int


@singledispatch
def closed_by(prices: Sequence[Candle], time: int) -> int:
    """How many of these candles, oldest first, had closed by then."""
    return bisect_right(prices, time, key=attrgetter("closes_at"))


def iso(time: int) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%dT%H:%M:%SZ}"
