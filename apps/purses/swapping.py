"""Takes a Golem's swap to Uniswap. Every check is made again before each signature.

A refusal here is told to the Golem, which repeats it, so it is in the Golem's voice.
"""

from django.utils import timezone

from apps.chain import addresses, clock, contracts, guards, practice_market, sync, uniswap
from apps.chain.calls import Call
from apps.chain.models import ROUTER, Priority, Transaction
from apps.chain.rpc import access, endpoint
from apps.chain.rpc.endpoint import NodeDown
from apps.common.errors import Refusal
from apps.golems import mind
from apps.golems.intents import settle
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.intents import Swap
from apps.golems.mind.protocol.letters import Acted, ActFailed
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.terms import ETHER, MINUTE, micro
from apps.golems.models import InboxLetter, Intent
from apps.market import history
from apps.purses import books, gas
from apps.purses.models import Purse

SLIPPAGE_BPS = 50  # under the quote
WORST_QUOTE = 0.02  # under the feed, with the pool's fee and the swap's own weight
DEAREST_GAS = 0.02  # of a buy
DEADLINE_SECONDS = 5 * MINUTE
STALE_SECONDS = 10 * MINUTE


class SaleWaits(Refusal):
    """The Golem is not told yet, so that a stop-loss goes at the first moment that it can."""


def advance(purse: Purse, intent: Intent) -> None:
    """One step. The books must be up to date, so a swap that was signed is decided, and booked."""
    order = Swap.model_validate(intent.payload)
    signed = Transaction.objects.filter(key=purse.key("swap", order.key))
    if act := signed.first():
        if act.state == Transaction.State.MINED:
            settle(intent, Acted(key=order.key))
        else:
            _fail(purse, intent, order, f"The transaction was {act.state}.")
        return
    may_wait = False
    try:
        guards.check_signing()
        guards.check_real_money()
        _check_cage(purse, order)
        may_wait = _may_wait(intent, order)
        _sign_next(purse, order)
    except NodeDown:
        raise
    except Refusal as refusal:
        if may_wait:
            raise SaleWaits(f"Its sale of ETH waits. {refusal}") from refusal
        _fail(purse, intent, order, str(refusal))


def _may_wait(intent: Intent, order: Swap) -> bool:
    """On the dev chain the world waits for each swap, and so the price would never change."""
    closes_a_trade = order.side == "sell" and order.trade_id is not None
    is_fresh = (timezone.now() - intent.created_at).total_seconds() < STALE_SECONDS
    return closes_a_trade and is_fresh and not endpoint.is_dev()


def _sign_next(purse: Purse, order: Swap) -> None:
    feed = _feed_price()
    if order.side == "buy":
        _check_still_worth_it(order, feed)
    with access.ready():
        pool = uniswap.Pool.find()
    if (pool.usdc, pool.weth) != (purse.usdc_token, purse.weth_token):
        raise Refusal("The portal now trades other tokens than this purse holds.")
    if practice_market.is_practice():
        practice_market.follow_feed(pool, feed)
    token = _token_in(purse, order)
    least = _least_out(pool, token, order, feed)
    is_sale = order.side == "sell"
    if gas.top_up(
        purse, gas.SWAP, Priority.ESSENTIAL if is_sale else Priority.USUAL, insist=is_sale
    ):
        return
    if _allowance(purse, token) != order.amount:
        _allow(purse, token, order.amount)
        return
    deadline = clock.now() + DEADLINE_SECONDS
    swap = pool.swap(token, order.amount, to=purse.wallet.address, least=least, deadline=deadline)
    _check_cage(purse, order)  # once more, since asking the node took time
    sync.send(purse.key("swap", order.key), purse.wallet, swap)


def _feed_price() -> float:
    candle = history.latest()
    if candle is None or (not endpoint.is_dev() and clock.now() - candle.closes_at > STALE_SECONDS):
        raise Refusal("The price feed is silent, so the pool cannot be checked.")
    return candle.close


def _check_cage(purse: Purse, order: Swap) -> None:
    state = books.foresee(purse)
    if not (state and state.alive) or Purse.objects.get(pk=purse.pk).closed_at:
        raise Refusal("My purse is being returned.")
    if order.side == "sell":
        if order.amount > purse.weth:
            raise Refusal("The wallet no longer holds that much WETH.")
        return
    # What its owner has said holds at once, though the Golem has yet to read it.
    unread = InboxLetter.objects.filter(golem_id=purse.golem_id or 0, read_at=None)
    orders = unread.filter(kind__in=["pause", "reconfigure", "retire"]).order_by("pk")
    if objection := mind.objection_to_buying(state, order.amount, (row.letter for row in orders)):
        raise Refusal(objection)


def _check_still_worth_it(order: Swap, feed: float) -> None:
    """A Golem that is late lives its missed candles in a rush, and decides on old prices."""
    is_stale = clock.now() - order.at > STALE_SECONDS
    if not endpoint.is_dev() and (is_stale or abs(feed / order.price - 1) > uniswap.MOST_DRIFT):
        raise Refusal("The market has moved on since I decided.")
    if (cost := worth(gas.price_wei(gas.SWAP), feed)) > DEAREST_GAS * order.amount:
        raise Refusal(f"Gas could cost {words.dollars(cost)}, which is too much for that stake.")


def _least_out(pool: uniswap.Pool, token: str, order: Swap, feed: float) -> int:
    with access.ready():
        uniswap.check_price(pool.price(), feed, selling=order.side == "sell")
        quote = pool.quote(token, order.amount)
    fair = order.amount * ETHER // micro(feed) if order.side == "buy" else worth(order.amount, feed)
    if quote < fair * (1 - WORST_QUOTE):
        raise Refusal(f"The pool's quote is {words.percent(1 - quote / fair)} under the feed.")
    return quote * (10_000 - SLIPPAGE_BPS) // 10_000


def _fail(purse: Purse, intent: Intent, order: Swap, reason: str) -> None:
    token = _token_in(purse, order)
    try:
        if _allowance(purse, token):
            _allow(purse, token, 0)
    except NodeDown:
        raise
    except Refusal:
        pass  # Only this wallet's own calls can make the router use it, so it does no harm.
    settle(intent, ActFailed(key=order.key, reason=reason))


def _token_in(purse: Purse, order: Swap) -> str:
    return purse.usdc_token if order.side == "buy" else purse.weth_token


def _allowance(purse: Purse, token: str) -> int:
    parties = purse.wallet.address, addresses.of(ROUTER)
    with access.ready():
        return contracts.read_number(token, "allowance(address,address)", *parties)


def _allow(purse: Purse, token: str, amount: int) -> None:
    call = Call.of(token, "approve(address,uint256)", addresses.of(ROUTER), amount, purpose="")
    sync.send(purse.key("allow"), purse.wallet, call)
