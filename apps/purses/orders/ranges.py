"""The calls that open and close a purse's ranges on Uniswap."""

from math import inf

from apps.chain import addresses, contracts, practice_market, uniswap
from apps.chain.calls import Call
from apps.chain.models import FACTORY, MANAGER, Priority
from apps.chain.position_manager import PositionManager, Ticks
from apps.chain.rpc import access
from apps.chain.sending import signer
from apps.chain.uniswap import Pair
from apps.common.errors import Refusal
from apps.golems.mind.protocol.intents import OpenRange
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import DOLLAR, ETHER
from apps.purses import books, gas
from apps.purses.models import LIQUIDITY_UNIT, Purse, Range
from apps.purses.orders import allowances, checks

SLIPPAGE = checks.SLIPPAGE_BPS / 10_000  # of the pool's price
# What floats and the pool's rounding may take from an amount.
_ROUNDING = 1e-6


def prepare_opening(purse: Purse, order: OpenRange) -> Call | None:
    feed, most = checks.feed_price(), Pair(order.usdc, order.weth)
    checks.check_still_current(order, feed)
    checks.check_worth_its_gas(order.usdc + worth(order.weth, feed), gas.OPENING)
    pool = checks.pool_of(purse)
    manager = PositionManager(addresses.of(MANAGER), pool.usdc, pool.weth)
    if practice_market.is_practice():
        practice_market.follow_feed(pool, feed)
    with access.ready():
        if contracts.read_address(manager.address, "factory()") != addresses.of(FACTORY):
            raise Refusal("The position manager belongs to another Uniswap than the pool does.")
        price, ticks = pool.price(), Ticks.nearest(pool, order.lower, order.upper)
    uniswap.check_price(price, feed)
    least = least_put_in(Bounds(*ticks.prices(pool.usdc, pool.weth)), price, most)
    if not any(least):
        raise Refusal("At the pool's price, that range would take none of my coins.")
    if gas.top_up(purse, gas.OPENING):
        return None
    for token, amount in zip((pool.usdc, pool.weth), most, strict=True):
        if allowances.set_to(purse, token, manager.address, amount):
            return None
    wallet = purse.wallet.address
    return manager.mint(pool.fee, ticks, most, least=least, to=wallet, deadline=checks.deadline())


def prepare_closing(purse: Purse, held: Range, *, insist: bool = True) -> Call | None:
    """The feed is not asked: at any other price than the true one, a range gives back more."""
    pool = checks.pool_of(purse)
    manager = PositionManager(held.manager, pool.usdc, pool.weth)
    if practice_market.is_practice() and (feed := books.feed_price()):
        practice_market.follow_feed(pool, feed)
    with access.ready():
        # Not from the books, since anyone can add to it.
        price, position = pool.price(), manager.position(held.token_id)
    bounds, size = Bounds(held.lower, held.upper), position.liquidity / LIQUIDITY_UNIT
    least = _least([_coins(bounds, each, size) for each in _slipped(price, SLIPPAGE)])
    call = manager.close(position, least=least, to=purse.wallet.address, deadline=checks.deadline())
    try:
        signer.try_call(purse.wallet, call)
    except signer.Reverts as refusal:
        raise Refusal(f"Uniswap will not close the range now: “{refusal.reason}”.") from refusal
    return None if gas.top_up(purse, gas.CLOSING, Priority.ESSENTIAL, insist=insist) else call


def least_put_in(bounds: Bounds, price: float, most: Pair) -> Pair:
    """Of each coin, unless the pool's price slips too far before the range is opened."""
    # Past a bound the range takes none of one coin, and a least of nothing would bound nothing.
    slippage = min(SLIPPAGE, *(abs(bound / price - 1) / 2 for bound in bounds))
    taken = []
    for each in _slipped(price, slippage):
        unit = _coins(bounds, each, 1)
        size = min(has / needs if needs else inf for has, needs in zip(most, unit, strict=True))
        taken.append(_coins(bounds, each, size))
    return _least(taken)


def _slipped(price: float, slippage: float) -> tuple[float, float]:
    return price * (1 - slippage), price * (1 + slippage)


def _coins(bounds: Bounds, price: float, size: float) -> tuple[float, float]:
    """Units of USDC and of WETH."""
    ether, dollars = bounds.coins(price)
    return dollars * size * DOLLAR, ether * size * ETHER


def _least(outcomes: list[tuple[float, float]]) -> Pair:
    return Pair(
        *(max(0, int(min(coin) * (1 - _ROUNDING)) - 1) for coin in zip(*outcomes, strict=True))
    )
