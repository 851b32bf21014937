"""Paper swaps: what a buy or a sale costs, and its postings. Each one spends a capability."""

from typing import NamedTuple

from apps.golems.mind.perception.senses import Senses
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DOLLAR, ETHER, micro
from apps.golems.mind.state import State
from apps.golems.mind.trading.cage import Capability

_POOL_FEE = 0.0005
_QUIET_SLIPPAGE = 0.0002
_POOL_DEPTH = 20_000_000 * DOLLAR  # a swap slips by its share of this, besides
_SWAP_GAS = 130_000


class Fill(NamedTuple):
    wei: int
    value: int  # of the ETH at the market price
    fees: int
    slippage: int
    gas: int

    @property
    def costs(self) -> int:
        return self.fees + self.slippage + self.gas


def _costs(senses: Senses, size: int) -> tuple[int, int, int]:
    slip = _QUIET_SLIPPAGE * max(1.0, senses.heat) + size / _POOL_DEPTH
    gas = worth(round(_SWAP_GAS * senses.gas_gwei * 10**9), senses.price)
    return round(size * _POOL_FEE), round(size * slip), gas


def quote_buy(senses: Senses, stake: int) -> Fill:
    """`stake` pays for the ETH and for all the costs."""
    costs = _costs(senses, stake)
    value = stake - sum(costs)
    return Fill(value * ETHER // max(1, micro(senses.price)), value, *costs)


def quote_sale(senses: Senses, wei: int) -> Fill:
    value = worth(wei, senses.price)
    fees, slippage, gas = _costs(senses, value)
    slippage = min(slippage, value - fees)
    return Fill(wei, value, fees, slippage, min(gas, value - fees - slippage))


def buy(state: State, out: Outcome, capability: Capability, fill: Fill, trade_id: int) -> None:
    stake = fill.value + fill.costs
    state.cage.spend(capability, "buy", stake, state.tick)
    state.cage.buys.append((state.age, stake))
    state.purse.wei += fill.wei
    state.purse.move(out, "purse", "position", fill.value, "Bought ETH", trade_id)
    _pay_costs(state, out, fill, trade_id)


def sell(state: State, out: Outcome, capability: Capability, fill: Fill, trade_id: int) -> None:
    state.cage.spend(capability, "sell", fill.value, state.tick)
    purse = state.purse
    purse.wei -= fill.wei
    purse.move(
        out, "market", "position", fill.value - purse.balance("position"), "Price change", trade_id
    )
    purse.move(out, "position", "purse", fill.value, "Sold ETH", trade_id)
    _pay_costs(state, out, fill, trade_id)


def _pay_costs(state: State, out: Outcome, fill: Fill, trade_id: int) -> None:
    state.cage.last_swap = state.age
    state.purse.move(out, "purse", "fees", fill.fees, "Pool fee", trade_id)
    state.purse.move(out, "purse", "slippage", fill.slippage, "Slippage", trade_id)
    state.purse.move(out, "purse", "gas", fill.gas, "Gas", trade_id)
