"""Entering in the ledger what has moved between cash and a venue, on paper or on a chain."""

from apps.golems.mind.protocol.costs import Fill
from apps.golems.mind.protocol.letters import Moved, RangeHeld
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import Account
from apps.golems.mind.trading.ledger import Ledger
from apps.golems.mind.trading.liquidity import Liquidity


def swap(
    purse: Ledger, out: Outcome, moved: Moved, price: float, gas: int, trade_id: int | None
) -> Fill:
    memo = "Bought ETH" if moved.weth > 0 else "Sold ETH"
    value = shift_weth(purse, out, moved.weth, price, "purse", memo, trade_id)
    slippage = -moved.usdc - value - moved.pool_fee
    purse.move(out, "purse", "fees", moved.pool_fee, "Pool fee", trade_id)
    purse.move(out, "purse", "slippage", slippage, "Slippage", trade_id)
    return Fill(abs(moved.weth), abs(value), moved.pool_fee, slippage, gas)


def vault(purse: Ledger, out: Outcome, moved: Moved) -> None:
    if moved.lent is not None:
        change = moved.lent - purse.balance("lent") + moved.usdc
        memo = "Interest" if change > 0 else "Fall in the vault's shares"
        purse.move(out, "interest", "lent", change, memo)
    purse.move(out, "lent", "purse", moved.usdc, "Lent" if moved.usdc < 0 else "Taken from lending")


def range_change(purse: Ledger, out: Outcome, moved: Moved, held: RangeHeld, price: float) -> None:
    bounds = Bounds(held.lower, held.upper)
    before = purse.ranges.pop(held.range_id, None)
    fees = held.fee_usdc + worth(held.fee_weth, price)
    ether = worth(abs(moved.weth), price) * (1 if moved.weth > 0 else -1)
    cost = (before.cost if before else 0) + fees - moved.usdc - ether
    purse.move(out, "pool_fees", "ranges", fees, "Fees from a range")
    if held.liquidity:
        purse.ranges[held.range_id] = Liquidity(bounds, held.liquidity, cost)
    else:
        purse.move(out, "ranges", "market", cost, "Price change")
    memo = "Put into a range" if held.liquidity else "Taken from a range"
    purse.move(out, "ranges", "purse", moved.usdc, memo)
    shift_weth(purse, out, moved.weth, price, "ranges", memo)


def hand_over(purse: Ledger, out: Outcome, moved: Moved, price: float) -> None:
    """Shares or a range went to the owner as they were, or came in so."""
    if moved.lent is not None:
        value = purse.balance("lent") - moved.lent
        purse.move(
            out, "lent", "owner", value, f"Shares {'handed over' if value > 0 else 'received'}"
        )
    if not (held := moved.range):
        return
    if given := purse.ranges.pop(held.range_id, None):
        value = given.worth(price)
        purse.move(out, "market", "ranges", value - given.cost, "Price change")
        purse.move(out, "ranges", "owner", value, "Range handed over")
    if held.liquidity:  # a reorg has brought it back
        back = purse.ranges[held.range_id] = Liquidity(
            Bounds(held.lower, held.upper), held.liquidity
        )
        back.cost = back.worth(price)
        purse.move(out, "owner", "ranges", back.cost, "Range received")


def shift_weth(
    purse: Ledger,
    out: Outcome,
    wei: int,
    price: float,
    source: Account,
    memo: str,
    trade_id: int | None = None,
) -> int:
    """Returns its worth, which like `wei` is negative going out."""
    value = worth(abs(wei), price)
    if wei < 0:
        cost = purse.balance("position") * -wei // max(purse.wei, -wei)
        purse.move(out, "market", "position", value - cost, "Price change", trade_id)
        value = -value
    purse.wei += wei
    purse.move(out, source, "position", value, memo, trade_id)
    return value
