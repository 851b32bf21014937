from decimal import Decimal

from django import template

from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import micro
from apps.purses.models import LIQUIDITY_UNIT, Arrival, Range

register = template.Library()


@register.filter
def units(amount: int, decimals: int) -> str:
    """A token's amount to its last digit, as a block explorer has it."""
    whole, part = divmod(abs(amount), 10**decimals)
    return f"{'−' if amount < 0 else ''}{whole:,}.{part:0{decimals}d}".rstrip("0").rstrip(".")


@register.filter
def flow(amount: int, decimals: int) -> str:
    """Signed, and to six figures. Nothing shows as nothing."""
    size = Decimal(f"{abs(amount) / 10**decimals:.6g}")
    return f"{'−' if amount < 0 else '+'}{size:,f}" if amount else ""


@register.filter
def range_worth(held: Range, price: float) -> int:
    return micro(held.liquidity / LIQUIDITY_UNIT * Bounds(held.lower, held.upper).worth(price))


@register.filter
def amounts(arrival: Arrival) -> str:
    held = (arrival.usdc, 6, "USDC"), (arrival.weth, 18, "WETH"), (arrival.ether, 18, "ETH")
    return " and ".join(
        f"{units(amount, places)} {name}" for amount, places, name in held if amount
    )
