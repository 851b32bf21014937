"""Sending orders, and telling each strategy what came of its own."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.costs import Fill
from apps.golems.mind.protocol.events.conduct import PurseMoved, SwapFailed
from apps.golems.mind.protocol.events.portfolio import OrderFailed
from apps.golems.mind.protocol.intents import CloseRange, Lend, OpenRange, Order, Recall, Swap
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import HOUR
from apps.golems.mind.state import Rule, State
from apps.golems.mind.trading import (
    booking,
    entering,
    exiting,
    holding,
    lending,
    orders,
    range_closing,
    range_opening,
    venues,
)
from apps.golems.mind.trading.venues.side import Receipt

_REST_AFTER_REFUSAL = 6 * HOUR  # before it tries to put money in again
_REST_BEFORE_RETRY = HOUR // 2  # before it tries to take money out again


def run(state: State, out: Outcome) -> None:
    """On paper this carries out all that it has decided. On a chain it sends one order."""
    side = venues.side_of(state)
    while side.is_ready() and (order := orders.next_order(state, out)):
        if receipt := side.send(out, order):
            settle(state, out, order, receipt)


def settle(state: State, out: Outcome, order: Order | None, receipt: Receipt) -> None:
    """With no order, the chain has changed something by itself, as in a reorg or after a death."""
    (moved, gas), purse, held = receipt, state.purse, state.portfolio.range
    price = order.price if isinstance(order, Swap | OpenRange | CloseRange) else state.senses.price
    trade_id = order.trade_id if isinstance(order, Swap) else None
    if moved.reason == "swap":
        fill = booking.swap(purse, out, moved, price, gas, trade_id)
    elif moved.range:
        booking.range_change(purse, out, moved, moved.range, price)
    else:
        booking.vault(purse, out, moved)
    if venues.side_of(state).simulated:
        purse.move(out, "purse", "gas", gas, "Gas", trade_id)

    if isinstance(order, Swap):
        _take_swap(state, out, order, fill)
    elif isinstance(order, Lend | Recall):
        lending.take_fill(state, out, -moved.usdc)
    elif held and moved.range and moved.range.range_id == held.record.id:
        if not moved.range.liquidity:
            range_closing.take_fill(held, moved, moved.range, price, gas)
        elif isinstance(order, OpenRange):
            range_opening.take_fill(state, out, held, moved, moved.range, gas)


def give_up(state: State, out: Outcome, order: Order, reason: str, retry_in: int) -> None:
    """The chain refused the order. What takes money out is tried again, and the rest dropped."""
    portfolio, reason = state.portfolio, words.lower(reason).rstrip(".")
    if isinstance(order, Swap):
        text = f"I could not {order.side} ETH: {reason}.{_drop_swap(state, order, retry_in)}"
        out.events.append(SwapFailed(text=text, side=order.side, trade_id=order.trade_id))
        return
    if isinstance(order, Lend | Recall):
        rest = _REST_AFTER_REFUSAL if isinstance(order, Lend) else _REST_BEFORE_RETRY
        portfolio.lending.rests_until = state.age + rest
    elif held := portfolio.range:
        held.rests_until = state.age + _REST_BEFORE_RETRY
        if isinstance(order, OpenRange):
            _drop_range(state)
    deed = {
        "lend": "lend",
        "recall": "take back what I lent",
        "open_range": "open a range",
        "close_range": "close my range",
    }[order.kind]
    out.events.append(OrderFailed(text=f"I could not {deed}: {reason}."))


def _drop_swap(state: State, order: Swap, retry_in: int) -> str:
    """Gives the sentence that says what follows."""
    if order.side == "sell":
        return f" I will try again in {words.span(retry_in)}."
    if order.purpose == "holding":
        held = state.portfolio.holding
        held.wanted, held.rests_until = None, state.age + _REST_AFTER_REFUSAL
    elif order.purpose == "range":
        _drop_range(state)
    elif (rule := _rule_of(state, order)) and rule.holding:
        rule.holding.buying = 0
        return " I will follow it in shadow."
    return ""


def _drop_range(state: State) -> None:
    portfolio = state.portfolio
    portfolio.next_range = max(portfolio.next_range, state.age + _REST_AFTER_REFUSAL)
    if portfolio.range:
        range_closing.abandon(state, portfolio.range)


def _take_swap(state: State, out: Outcome, order: Swap, fill: Fill) -> None:
    bought, held = order.side == "buy", state.portfolio.range
    state.cage.last_swap = state.age
    if bought:
        state.cage.buys.append((state.age, order.amount))
    if order.purpose == "holding":
        holding.take_fill(state, out, fill, bought=bought)
    elif order.purpose == "range" and held:
        range_closing.add_costs(held, fill.costs)
        held.stage, held.wei = ("opening", fill.wei) if bought else ("selling", 0)
    elif rule := _rule_of(state, order):
        state.portfolio.lose("timing", fill.costs)
        (entering if bought else exiting).take_fill(state, out, rule, order, fill)
    elif state.alive:
        text = f"I sold {words.dollars(fill.value)} of WETH that belonged to no trade."
        out.events.append(PurseMoved(text=text))


def _rule_of(state: State, order: Swap) -> Rule | None:
    for rule in state.desk.rules:
        if rule.holding and rule.holding.trade.id == order.trade_id:
            return rule
    return None
