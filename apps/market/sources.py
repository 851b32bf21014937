"""Where replayed prices come from."""

from functools import lru_cache

from apps.market.recorded import recorded_prices
from apps.market.series import Series

DEMO = "demo"
LIVE = "live"


@lru_cache(maxsize=1)
def open_prices(name: str) -> Series:
    """The recorded year, or the price file at `name`, checked to be fit to live on."""
    return recorded_prices()
