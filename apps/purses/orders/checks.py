"""What is checked before each signature of an order.

A refusal is told to the Golem, which repeats it, so it is in the Golem's voice.
"""

from apps.chain import clock, guards, uniswap
from apps.chain.rpc import access, endpoint
from apps.common.errors import Refusal
from apps.golems import mind
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.intents import Lend, OpenRange, Order, Swap
from apps.golems.mind.protocol.terms import MINUTE
from apps.golems.models import InboxLetter
from apps.market import history
from apps.purses import books, gas
from apps.purses.models import Purse
from apps.purses.venues import consent

SLIPPAGE_BPS = 50
DEAREST_GAS = 0.02  # of a stake
DEADLINE_SECONDS = 5 * MINUTE
STALE_SECONDS = 10 * MINUTE


def check_allowed(purse: Purse, order: Order) -> None:
    """By the operator, the owner and the PolicyCage."""
    guards.check_signing()
    state, stored = books.foresee(purse), Purse.objects.get(pk=purse.pk)
    if not (state and state.alive) or stored.closed_at:
        raise Refusal("My purse is being returned.")
    if isinstance(order, Lend) and not consent.venues_of(stored).vault:
        raise Refusal("I no longer have leave to lend.")
    if isinstance(order, OpenRange) and not consent.venues_of(stored).ranges:
        raise Refusal("I no longer have leave to open a range.")
    if _weth_in(order) > purse.weth:
        raise Refusal("The wallet no longer holds that much WETH.")
    # What its owner has said holds at once, though the Golem has yet to read it.
    unread = InboxLetter.objects.filter(golem_id=purse.golem_id or 0, read_at=None)
    said = unread.filter(kind__in=["pause", "reconfigure", "retire"]).order_by("pk")
    if objection := mind.objection_to_order(state, order, (row.letter for row in said)):
        raise Refusal(objection)


def feed_price() -> float:
    candle = history.latest()
    if candle is None or (not endpoint.is_dev() and clock.now() - candle.closes_at > STALE_SECONDS):
        raise Refusal("The price feed is silent, so the pool cannot be checked.")
    return candle.close


def check_still_current(order: Swap | OpenRange, feed: float) -> None:
    """A Golem that is late lives its missed candles in a rush, and decides on old prices."""
    is_stale = clock.now() - order.at > STALE_SECONDS
    if not endpoint.is_dev() and (is_stale or abs(feed / order.price - 1) > uniswap.MOST_DRIFT):
        raise Refusal("The market has moved on since I decided.")


def check_worth_its_gas(stake: int, most_gas: int) -> None:
    if (cost := gas.cost(most_gas)) > DEAREST_GAS * stake:
        raise Refusal(f"Gas could cost {words.dollars(cost)}, which is too much for that stake.")


def pool_of(purse: Purse) -> uniswap.Pool:
    with access.ready():
        pool = uniswap.Pool.find()
    if (pool.usdc, pool.weth) != (purse.usdc_token, purse.weth_token):
        raise Refusal("The portal now trades other tokens than this purse holds.")
    return pool


def less_slippage(amount: int) -> int:
    return amount * (10_000 - SLIPPAGE_BPS) // 10_000


def deadline() -> int:
    return clock.now() + DEADLINE_SECONDS


def _weth_in(order: Order) -> int:
    if isinstance(order, OpenRange):
        return order.weth
    return order.amount if isinstance(order, Swap) and order.side == "sell" else 0
