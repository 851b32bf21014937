"""The arithmetic of a Uniswap v3 range, in dollars, ETH and dollars per ETH.

Liquidity is in units of the root of ETH times dollars: the chain's figure over 10**12.
"""

from math import exp, log, sqrt
from typing import NamedTuple

POOL_FEE = 0.0005
TICK_SPACING = 10
_TICK = log(1.0001)
_RAW_PRICE = 1e-12  # USDC has 6 decimals, and WETH 18


class Bounds(NamedTuple):
    lower: float
    upper: float

    @classmethod
    def around(cls, price: float, width: float) -> "Bounds":
        """The range of usable ticks nearest to `width`, in logs, on each side of `price`."""
        step = TICK_SPACING * _TICK
        centre = log(price * _RAW_PRICE) / step
        low = min(round(centre - width / step), round(centre) - 1)
        high = max(round(centre + width / step), round(centre) + 1)
        return cls(exp(low * step) / _RAW_PRICE, exp(high * step) / _RAW_PRICE)

    def holds(self, price: float) -> bool:
        return self.lower <= price < self.upper

    def coins(self, price: float) -> tuple[float, float]:
        """The ETH and the dollars in one unit of liquidity."""
        lower, upper = self
        root = sqrt(lower if price < lower else upper if price > upper else price)
        return 1 / root - 1 / sqrt(upper), root - sqrt(lower)

    def worth(self, price: float) -> float:
        """Of one unit of liquidity."""
        ether, dollars = self.coins(price)
        return ether * price + dollars
