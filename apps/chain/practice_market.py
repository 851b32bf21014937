"""Deploying what swaps need: Uniswap's router and quoter, and a practice market behind them.

The practice market is Uniswap's own factory and pool, holding tokens that are worth nothing.
"""

from apps.chain import addresses, setup, sync, uniswap, usdc
from apps.chain.calls import Call
from apps.chain.models import (
    FACTORY,
    MAKER,
    QUOTER,
    ROUTER,
    USDC,
    VAULT,
    WETH,
    ZERO_ADDRESS,
    Chain,
    Transaction,
)
from apps.chain.rpc import access, endpoint
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import outbox
from apps.common.errors import Refusal

# Liquidity worth some $50 million a side, so that the largest purse hardly moves the price.
DEPTH = 10**18
MAKERS_STOCK = {USDC: 10**20, WETH: 10**30}
# Until its first swap. The maker brings it to the feed then.
OPENING_PRICE = 2_000.0
CLOSE_ENOUGH = 0.0005

_OPENING = "practice:open"
_MOVING = "practice:move"


def deploy(*, practice: bool) -> None:
    """Safe to repeat. What the environment names is used, and not deployed."""
    uniswap.fee_tier()
    practice = practice or endpoint.is_dev() or bool(addresses.find(MAKER))
    if practice:
        _check_nothing_is_real()
        for name in (USDC, WETH, FACTORY, MAKER):
            _deploy(name)
        _open_pool()
    if addresses.find(FACTORY):
        for name in (ROUTER, QUOTER):
            _deploy(name, addresses.of(FACTORY), addresses.of(WETH))


def deploy_venue(name: str) -> None:
    """One of `addresses.VENUES`, for a practice market that is there. Safe to repeat."""
    if name == VAULT:
        _deploy(name, addresses.of(USDC))
    else:  # with no descriptor, which would only draw its NFTs
        _deploy(name, addresses.of(FACTORY), addresses.of(WETH), ZERO_ADDRESS)


def is_practice() -> bool:
    return usdc.is_practice() and bool(addresses.find(MAKER))


def follow_feed(pool: uniswap.Pool, price: float) -> None:
    """Trade a practice pool to `price`, as arbitrage does for a real one."""
    moves = Transaction.objects.filter(to=addresses.of(MAKER), key__startswith=_MOVING)
    if moves.filter(state__in=Transaction.OPEN).exists():
        raise sync.Unmined("the practice pool is being brought to the feed's price")
    with access.ready():
        if abs(pool.price() / price - 1) <= CLOSE_ENOUGH:
            return
    root = uniswap.root_price(price, pool.usdc, pool.weth)
    move = Call.of(addresses.of(MAKER), "moveTo(uint160)", root, purpose="Follow the feed")
    sync.carry_out(f"{_MOVING}:{moves.count()}", Chain.current().operator, move)


def _check_nothing_is_real() -> None:
    for name in (USDC, WETH):
        if addresses.given(name):
            setting = f"BARDO_{addresses.SETTINGS[name]}"
            raise Refusal(f"A practice market has tokens of its own: unset {setting}.")


def _deploy(name: str, *arguments: str) -> None:
    if not addresses.find(name):
        setup.deploy(name, *arguments)


def _open_pool() -> None:
    maker, tokens = addresses.of(MAKER), (addresses.of(USDC), addresses.of(WETH))
    for name, amount in MAKERS_STOCK.items():
        stock = Call.of(addresses.of(name), "mint(address,uint256)", maker, amount, purpose="")
        _once(f"practice:stock:{name}", stock)
    root = uniswap.root_price(OPENING_PRICE, *tokens)
    terms = (addresses.of(FACTORY), *tokens, uniswap.fee_tier(), root, DEPTH)
    signature = "open(address,address,address,uint24,uint160,uint128)"
    _once(_OPENING, Call.of(maker, signature, *terms, purpose=""))


def _once(name: str, call: Call) -> None:
    act = sync.send(outbox.key_for_try(name), Chain.current().operator, call)
    if act.is_open:
        sync.wait_for(act, seconds=setup.DEPLOY_SECONDS)
    if act.state != Transaction.State.MINED:
        raise NodeDown(f"the practice pool is not open: transaction {act.hash} is {act.state}")
