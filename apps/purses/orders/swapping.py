"""The call that fills a Golem's swap on Uniswap."""

from apps.chain import addresses, practice_market, uniswap
from apps.chain.calls import Call
from apps.chain.models import ROUTER, Priority
from apps.chain.rpc import access
from apps.common.errors import Refusal
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.intents import Swap
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.terms import ETHER, micro
from apps.purses import gas
from apps.purses.models import Purse
from apps.purses.orders import allowances, checks

WORST_QUOTE = 0.02  # under the feed, with the pool's fee and the swap's own weight


def prepare(purse: Purse, order: Swap) -> Call | None:
    feed, is_sale = checks.feed_price(), order.side == "sell"
    if not is_sale:
        checks.check_still_current(order, feed)
        checks.check_worth_its_gas(order.amount, gas.SWAP)
    pool = checks.pool_of(purse)
    if practice_market.is_practice():
        practice_market.follow_feed(pool, feed)
    token = token_in(purse, order)
    least = _least_out(pool, token, order, feed)
    priority = Priority.ESSENTIAL if is_sale else Priority.USUAL
    if gas.top_up(purse, gas.SWAP, priority, insist=is_sale):
        return None
    if allowances.set_to(purse, token, addresses.of(ROUTER), order.amount):
        return None
    wallet = purse.wallet.address
    return pool.swap(token, order.amount, to=wallet, least=least, deadline=checks.deadline())


def token_in(purse: Purse, order: Swap) -> str:
    return purse.usdc_token if order.side == "buy" else purse.weth_token


def _least_out(pool: uniswap.Pool, token: str, order: Swap, feed: float) -> int:
    with access.ready():
        uniswap.check_price(pool.price(), feed, selling=order.side == "sell")
        quote = pool.quote(token, order.amount)
    fair = order.amount * ETHER // micro(feed) if order.side == "buy" else worth(order.amount, feed)
    if quote < fair * (1 - WORST_QUOTE):
        raise Refusal(f"The pool's quote is {words.percent(1 - quote / fair)} under the feed.")
    return checks.less_slippage(quote)
