"""One range in the pool: the coins in it, and on paper the fees that it earns."""

from dataclasses import dataclass, field
from math import sqrt

from apps.golems.mind.perception.yields import Turnover
from apps.golems.mind.protocol.ranges import POOL_FEE, Bounds
from apps.golems.mind.protocol.terms import DOLLAR, ETHER, clamp
from apps.market.candles import Candle
from apps.market.yields import PoolRow


@dataclass(slots=True)
class Liquidity:
    bounds: Bounds
    amount: float
    cost: int = 0  # its part of the ledger's `ranges` account
    fee_eth: float = 0.0
    fee_usd: float = 0.0
    turnover: Turnover = field(default_factory=Turnover)  # inside its bounds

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

    def take_candle(self, before: float, candle: Candle, activity: float) -> None:
        """`before` is the close before it."""
        (lower, upper), inside = self.bounds, self.turnover
        low, high = candle.low, candle.high
        if lower <= low and high <= upper and lower <= before <= upper:
            inside.take_whole(before, candle.close, activity)  # nearly every candle
            return
        inside.take_move(clamp(before, lower, upper), clamp(candle.close, lower, upper))
        if lower <= low and high <= upper:
            inside.active_eth += activity
            inside.active_usd += activity
        elif low < high:
            # A swap pays dollars in step with the price's root, and ETH with its inverse.
            bottom, top = sqrt(clamp(low, lower, upper)), sqrt(clamp(high, lower, upper))
            inside.active_usd += activity * (top - bottom) / (sqrt(high) - sqrt(low))
            inside.active_eth += activity * (1 / bottom - 1 / top) / (low**-0.5 - high**-0.5)

    def take_fees(self, last: PoolRow, row: PoolRow, whole: Turnover) -> None:
        """Its share of what the pool paid between two rows, for the `whole` of its trading."""
        inside, self.turnover = self.turnover, Turnover()
        if row.liquidity <= 0:
            return
        diluted = row.liquidity / (row.liquidity + self.amount)
        self.fee_eth += self.amount * _earned(
            row.fee_growth_eth - last.fee_growth_eth,
            whole.eth,
            moving=_part(inside.eth, whole.eth),
            other=_part(inside.active_eth, whole.active_eth) * diluted,
        )
        self.fee_usd += self.amount * _earned(
            row.fee_growth_usd - last.fee_growth_usd,
            whole.usd,
            moving=_part(inside.usd, whole.usd),
            other=_part(inside.active_usd, whole.active_usd) * diluted,
        )


def _earned(growth: float, taken_in: float, *, moving: float, other: float) -> float:
    """For a unit of liquidity: its `moving` share of some of the fees, and `other` of the rest.

    Swaps that move the pool to the market's price grow with its liquidity, so more liquidity does
    not dilute their fees. Other swaps are of a fixed size, and their fees are diluted.
    """
    for_moves = min(growth, taken_in * POOL_FEE / (1 - POOL_FEE))
    return for_moves * moving + (growth - for_moves) * other


def _part(some: float, whole: float) -> float:
    return some / whole if whole > 0 else 0.0
