"""Orders filled at once, at the market's price and with its costs."""

from dataclasses import dataclass
from typing import Any, ClassVar

from apps.golems.mind.protocol import costs
from apps.golems.mind.protocol.intents import CloseRange, Lend, OpenRange, Order, Recall, Swap
from apps.golems.mind.protocol.letters import Moved, RangeHeld
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import DOLLAR, ETHER, Venue
from apps.golems.mind.state import State
from apps.golems.mind.trading.liquidity import Liquidity
from apps.golems.mind.trading.venues.side import Receipt

_Changes = dict[str, Any]  # fields of `Moved`


@dataclass(slots=True)
class Paper:
    state: State
    simulated: ClassVar[bool] = True

    def allows(self, venue: Venue) -> bool:
        return True

    def is_ready(self) -> bool:
        return True

    def send(self, out: Outcome, order: Order) -> Receipt:
        match order:
            case Swap():
                changes, gas = self._swap(order)
            case Lend() | Recall():
                changes, gas = self._use_vault(order), self._gas(costs.VAULT_GAS)
            case OpenRange():
                changes, gas = self._open_range(order), self._gas(costs.OPEN_RANGE_GAS)
            case CloseRange():
                changes, gas = self._close_range(order), self._gas(costs.CLOSE_RANGE_GAS)
        moved = Moved(number=0, order=order.key, **changes)
        return Receipt(moved, max(0, min(gas, self.state.purse.balance() + moved.usdc)))

    def end_tick(self, out: Outcome) -> None:
        pass

    def pay_out(self, out: Outcome) -> None:
        purse = self.state.purse
        purse.move(out, "reserve", "owner", purse.balance("reserve"), "Death reserve returned")
        purse.move(out, "purse", "owner", purse.balance(), "Purse returned")

    def _gas(self, units: int) -> int:
        return self.state.senses.gas.cost_of(units)

    def _swap(self, order: Swap) -> tuple[_Changes, int]:
        quotes = self.state.senses.quotes
        if order.side == "buy":
            fill = quotes.buy(order.amount)
            usdc, weth = fill.gas - order.amount, fill.wei
        else:
            fill = quotes.sale(order.amount)
            usdc, weth = fill.value - fill.fees - fill.slippage, -fill.wei
        return {"reason": "swap", "usdc": usdc, "weth": weth, "pool_fee": fill.fees}, fill.gas

    def _use_vault(self, order: Lend | Recall) -> _Changes:
        if isinstance(order, Lend):
            return {"reason": "vault", "usdc": -order.amount}
        return {"reason": "vault", "usdc": order.amount or self.state.purse.balance("lent")}

    def _open_range(self, order: OpenRange) -> _Changes:
        bounds = Bounds(order.lower, order.upper)
        made = Liquidity.made_of(bounds, order.price, order.weth, order.usdc)
        wei, usdc = made.coins(order.price)
        held = RangeHeld(range_id=order.range_id, liquidity=made.amount, **bounds._asdict())
        taken = {"usdc": -min(usdc, order.usdc), "weth": -min(wei, order.weth)}
        return {"reason": "range", "range": held, **taken}

    def _close_range(self, order: CloseRange) -> _Changes:
        closing = self.state.purse.ranges[order.range_id]
        wei, usdc = closing.coins(order.price)
        held = RangeHeld(
            range_id=order.range_id,
            liquidity=0,
            fee_usdc=int(closing.fee_usd * DOLLAR),
            fee_weth=int(closing.fee_eth * ETHER),
            **closing.bounds._asdict(),
        )
        returned = {"usdc": usdc + held.fee_usdc, "weth": wei + held.fee_weth}
        return {"reason": "range", "range": held, **returned}
