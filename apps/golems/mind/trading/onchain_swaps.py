"""Swaps from an on-chain purse, which are asked for now and filled later, one at a time.

Until a buy is filled its trade runs in shadow, and stays there if it never is.
"""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.conduct import SwapFailed
from apps.golems.mind.protocol.intents import Side, Swap
from apps.golems.mind.protocol.letters import ActFailed
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Trade
from apps.golems.mind.protocol.terms import DOLLAR, ETHER, MINUTE, micro
from apps.golems.mind.state import Custody, State
from apps.golems.mind.trading.cage import MAX_TRANSACTION

# The cage is asked again at signing, by when rent and gas have made the purse a little smaller.
_SHARE_OF_LIMIT = 0.98
_LEAST_STRAY = DOLLAR
_MOST_DOUBLINGS = 2


def buy(state: State, out: Outcome, custody: Custody, trade: Trade) -> None:
    stake = min(trade.stake, int(_SHARE_OF_LIMIT * state.cage.position_limit(state.nav)))
    _place(state, out, custody, "buy", stake, trade.id)


def sell_pending(state: State, out: Outcome, custody: Custody) -> None:
    """Sell the position if it has decided to, and any WETH that belongs to no trade."""
    if custody.order or state.age < custody.rests_until:
        return
    price, rule = state.senses.price, state.desk.position
    if rule and rule.holding:
        if custody.selling and custody.selling[0] == rule.holding.trade.id:
            _place(state, out, custody, "sell", rule.holding.trade.wei, rule.holding.trade.id)
    elif worth(state.purse.wei, price) >= _LEAST_STRAY:
        wei = min(state.purse.wei, MAX_TRANSACTION * ETHER // micro(price))
        _place(state, out, custody, "sell", wei, None)


def read_failure(state: State, out: Outcome, custody: Custody, letter: ActFailed) -> None:
    order = custody.order
    if order is None or order.key != letter.key:
        return
    custody.order = None
    sequel = "I will follow it in shadow."
    if order.side == "sell":
        # A little longer each time, since a try may cost gas. But a stop-loss cannot wait long.
        rest = MINUTE * 2 ** min(custody.failures, _MOST_DOUBLINGS)
        custody.rests_until, custody.failures = state.age + rest, custody.failures + 1
        sequel = f"I will try again in {words.span(rest)}."
    text = f"I could not {order.side} ETH: {words.lower(letter.reason).rstrip('.')}. {sequel}"
    out.events.append(SwapFailed(text=text, side=order.side, trade_id=order.trade_id))


def _place(
    state: State, out: Outcome, custody: Custody, side: Side, amount: int, trade_id: int | None
) -> None:
    price = state.senses.price
    value = amount if side == "buy" else worth(amount, price)
    state.cage.permit(side, state.tick, value)
    custody.order = Swap(
        key=f"swap-{state.bump('swaps')}",
        side=side,
        amount=amount,
        price=price,
        at=out.at,
        trade_id=trade_id,
        permit_id=state.cage.permits_issued,
    )
    out.intents.append(custody.order)
