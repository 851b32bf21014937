"""Checking that a pool or rate file is of the same market and time as the prices."""

from collections.abc import Sequence

import numpy as np

from apps.common.errors import Refusal
from apps.market.candles import iso
from apps.market.series import Columns, Floats, Series, Times
from apps.market.yields import FRESH_SECONDS, PoolRow, YieldRow, rows_between

# Arbitrage keeps a pool within its fee of an exchange, and the dearest pools charge 1%.
MOST_USUAL_DIFFERENCE = 0.01
MOST_DIFFERENCE = 0.5
# Below this, a difference says nothing about the clocks.
_CLOSE_AGREEMENT = 0.001
_ZONE_HOURS = [half / 2 for half in range(-28, 29) if half]
_DAY = 86_400


def check_overlap(rows: Sequence[YieldRow], prices: Series) -> None:
    spans = prices.spans(FRESH_SECONDS)
    if not any(rows_between(rows, start - FRESH_SECONDS, end) for start, end in spans):
        priced = " and ".join(f"from {iso(start)} to {iso(end)}" for start, end in spans[:3])
        raise Refusal(
            f"it runs from {iso(rows[0].at)} to {iso(rows[-1].at)}, and the prices {priced}:"
            " they share no time"
        )


def check_pool_price(rows: Sequence[PoolRow], prices: Series) -> None:
    candles = prices.between(rows[0].at - _DAY, rows[-1].at + _DAY).columns()
    times, pooled = np.array([row.at for row in rows]), np.array([row.price for row in rows])
    differences = _differences(times, pooled, candles)
    if np.isnan(differences).all():
        return
    usual, worst = np.nanmedian(differences), int(np.nanargmax(differences))
    if usual > _CLOSE_AGREEMENT:
        _check_zone(times, pooled, candles, usual)
    if usual > MOST_USUAL_DIFFERENCE:
        raise Refusal(
            f"its price, about {np.median(pooled):.6g}, is usually {usual:.1%} from that of the"
            " candles; it must be of the same asset, in dollars"
        )
    if differences[worst] > MOST_DIFFERENCE:
        raise Refusal(
            f"its price at {iso(rows[worst].at)}, {pooled[worst]:.6g}, is"
            f" {differences[worst]:.0%} from that of the candles"
        )


def _check_zone(times: Times, pooled: Floats, candles: Columns, usual: float) -> None:
    """A pool on another clock would show a Golem prices that are still to come."""
    best, best_hours = min(usual / 2, MOST_USUAL_DIFFERENCE / 2), 0.0
    for hours in _ZONE_HOURS:
        differences = _differences(times + int(hours * 3600), pooled, candles)
        compared = differences[~np.isnan(differences)]
        if len(compared) >= 12 and (median := np.median(compared)) < best:
            best, best_hours = median, hours
    if best_hours:
        raise Refusal(
            f"its prices are those of the candles {abs(best_hours):g} h"
            f" {'later' if best_hours > 0 else 'earlier'}; check the zone of each file's times"
        )


def _differences(times: Times, pooled: Floats, candles: Columns) -> Floats:
    """From the candle that each row falls in, as a share. NaN where there is none."""
    places = np.searchsorted(candles.closes_at, times).clip(max=len(candles.close) - 1)
    is_inside = (candles.opens_at[places] <= times) & (times <= candles.closes_at[places])
    return np.where(is_inside, np.abs(pooled / candles.close[places] - 1), np.nan)
