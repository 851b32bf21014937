"""Where replayed prices come from."""

from functools import lru_cache
from pathlib import Path

from apps.common.errors import Refusal
from apps.market.candles import COARSEST_LIVABLE_SECONDS
from apps.market.files import read_price_file
from apps.market.recorded import recorded_prices
from apps.market.series import Series

DEMO = "demo"
LIVE = "live"


@lru_cache(maxsize=1)
def open_prices(name: str) -> Series:
    """The recorded year, or the price file at `name`, checked to be fit to live on."""
    if name == DEMO:
        return recorded_prices()
    if name == LIVE:
        raise Refusal("live prices cannot be replayed: name a price file, or demo")
    path = Path(name)
    candles = read_price_file(path).candles
    if candles.interval_seconds > COARSEST_LIVABLE_SECONDS:
        raise Refusal(
            f"{path.name}: its candles last {candles.interval_seconds // 60} minutes, and a Golem"
            f" lives only on candles of {COARSEST_LIVABLE_SECONDS // 60} minutes or less"
        )
    return candles
