"""One range in the pool: the coins in it, and on paper the fees that it earns."""

from dataclasses import dataclass
from math import sqrt

from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import DOLLAR, ETHER, clamp
from apps.market.yields import PoolRow


@dataclass(slots=True)
class Liquidity:
    bounds: Bounds
    amount: float
    cost: int = 0  # its part of the ledger's `ranges` account
    fee_eth: float = 0.0
    fee_usd: float = 0.0
    # The market's activity inside the bounds since the pool's last row, for each coin's fees.
    active_eth: float = 0.0
    active_usd: float = 0.0

    @classmethod
    def made_of(cls, bounds: Bounds, price: float, wei: int, usdc: int) -> "Liquidity":
        """As much as these coins allow. Some of one of them is left over."""
        pairs = zip((wei / ETHER, usdc / DOLLAR), bounds.coins(price), strict=True)
        return cls(bounds, min(held / each for held, each in pairs if each > 0))

    def coins(self, price: float) -> tuple[int, int]:
        """Its wei and its micro-USD, fees aside."""
        ether, dollars = self.bounds.coins(price)
        return int(self.amount * ether * ETHER), int(self.amount * dollars * DOLLAR)

    def fees(self, price: float) -> int:
        return int((self.fee_eth * price + self.fee_usd) * DOLLAR)

    def worth(self, price: float) -> int:
        return int(self.amount * self.bounds.worth(price) * DOLLAR) + self.fees(price)

    def take_candle(self, low: float, high: float, activity: float) -> None:
        lower, upper = self.bounds
        if lower <= low and high <= upper:
            self.active_eth += activity
            self.active_usd += activity
        elif low < high:
            # A swap pays dollars in step with the price's root, and ETH with its inverse.
            bottom, top = sqrt(clamp(low, lower, upper)), sqrt(clamp(high, lower, upper))
            self.active_usd += activity * (top - bottom) / (sqrt(high) - sqrt(low))
            self.active_eth += activity * (1 / bottom - 1 / top) / (low**-0.5 - high**-0.5)

    def take_fees(self, last: PoolRow, row: PoolRow, activity: float) -> None:
        """Its share of what the pool paid between two rows, in which there was `activity`."""
        if activity > 0 and row.liquidity > 0:
            # Had it really been in the pool, the same fees would have been shared more widely.
            share = self.amount / activity * row.liquidity / (row.liquidity + self.amount)
            self.fee_eth += share * self.active_eth * (row.fee_growth_eth - last.fee_growth_eth)
            self.fee_usd += share * self.active_usd * (row.fee_growth_usd - last.fee_growth_usd)
        self.active_eth = self.active_usd = 0.0
