"""What an act costs on paper, as on a rollup. Money is micro-USD."""

from math import sqrt
from typing import NamedTuple

from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.ranges import POOL_FEE
from apps.golems.mind.protocol.terms import DOLLAR, ETHER, clamp, micro

SWAP_GAS, VAULT_GAS = 130_000, 120_000
OPEN_RANGE_GAS, CLOSE_RANGE_GAS = 400_000, 250_000

_ORDINARY_GWEI = 0.015
_QUIET_SLIPPAGE = 0.0002
_POOL_DEPTH = 20_000_000 * DOLLAR  # a swap slips by its share of this, besides


class GasPrice(NamedTuple):
    """Gas is paid in the chain's own coin, whatever is traded."""

    gwei: float
    ether_price: float

    @classmethod
    def on_paper(cls, crowding: float, ether_price: float) -> "GasPrice":
        """It grows dear with `crowding`: volume now, as a multiple of the last days'."""
        return cls(_ORDINARY_GWEI * sqrt(clamp(crowding, 0.1, 25)), ether_price)

    def cost_of(self, units: int) -> int:
        return worth(round(units * self.gwei * 10**9), self.ether_price)


class Fill(NamedTuple):
    wei: int
    value: int  # of the ETH at the market price
    fees: int
    slippage: int
    gas: int

    @property
    def costs(self) -> int:
        return self.fees + self.slippage + self.gas


class Quotes(NamedTuple):
    """The market at one instant, as far as it decides what a swap comes to."""

    price: float
    heat: float  # volatility now, as a multiple of the last days'
    gas: GasPrice

    def buy(self, stake: int) -> Fill:
        """`stake` pays for the ETH and for all the costs."""
        costs = self._costs(stake)
        value = stake - sum(costs)
        return Fill(value * ETHER // max(1, micro(self.price)), value, *costs)

    def sale(self, wei: int) -> Fill:
        value = worth(wei, self.price)
        fees, slippage, gas = self._costs(value)
        slippage = min(slippage, value - fees)
        return Fill(wei, value, fees, slippage, min(gas, value - fees - slippage))

    def _costs(self, size: int) -> tuple[int, int, int]:
        slip = _QUIET_SLIPPAGE * max(1.0, self.heat) + size / _POOL_DEPTH
        return round(size * POOL_FEE), round(size * slip), self.gas.cost_of(SWAP_GAS)
