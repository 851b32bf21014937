"""From what the strategies have decided to the next order. Sales come first, and lending last."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.costs import OPEN_RANGE_GAS
from apps.golems.mind.protocol.intents import (
    CloseRange,
    Lend,
    OpenRange,
    Order,
    Purpose,
    Recall,
    Side,
    Swap,
)
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import ETHER, micro
from apps.golems.mind.state import State
from apps.golems.mind.trading import choices, lending, range_closing, range_opening, stakes
from apps.golems.mind.trading.cage import MAX_TRANSACTION, Action
from apps.golems.mind.trading.venues import earnings


def next_order(state: State, out: Outcome) -> Order | None:
    """Each order has spent a capability."""
    return _sale(state, out) or _recall(state, out) or _purchase(state, out) or _loan(state, out)


def _sale(state: State, out: Outcome) -> Order | None:
    portfolio, rule = state.portfolio, state.desk.position
    traded = rule.holding if rule else None
    if traded and traded.selling:
        return _swap(state, out, "sell", traded.trade.wei, "trade", traded.trade.id)
    if (wanted := portfolio.holding.wanted) is not None and wanted < portfolio.holding.wei:
        return _swap(state, out, "sell", portfolio.holding.wei - wanted, "holding")
    if held := portfolio.range:
        if held.stage == "closing" and state.age >= held.rests_until:
            key = _permit(state, "close_range", 0)
            return CloseRange(key=key, range_id=held.record.id, price=state.senses.price, at=out.at)
        if held.stage == "selling":
            if _is_worth_selling(state, held.wei):
                return _swap(state, out, "sell", held.wei, "range")
            range_closing.finish(state, out, held)
    claimed = portfolio.held_wei + (traded.trade.wei if traded else 0)
    spare = state.purse.wei - claimed - (portfolio.range.wei if portfolio.range else 0)
    if spare > 0 and _is_worth_selling(state, spare):
        most = MAX_TRANSACTION * ETHER // micro(state.senses.price)
        return _swap(state, out, "sell", min(spare, most), "spare")
    return None


def _is_worth_selling(state: State, wei: int) -> bool:
    return state.senses.worth(wei) >= stakes.LEAST_STAKE or (wei > 0 and not state.alive)


def _recall(state: State, out: Outcome) -> Order | None:
    if not (need := lending.to_recall(state)):
        return None
    amount, reason = need
    everything = amount >= state.purse.balance("lent")
    earnings.post_interest(state, out)
    text = f"Take {words.dollars(amount)} back from lending, because {reason}."
    choices.write(state, out, "recall", "lending", text, amount)
    key = _permit(state, "recall", amount)
    return Recall(key=key, amount=None if everything else amount, at=out.at)


def _purchase(state: State, out: Outcome) -> Order | None:
    portfolio, cash = state.portfolio, state.purse.balance()
    for rule in state.desk.rules:
        if (traded := rule.holding) and traded.buying:
            if traded.buying <= cash:
                return _swap(state, out, "buy", traded.buying, "trade", traded.trade.id)
            traded.buying = 0
    if (wanted := portfolio.holding.wanted) is not None:
        if 0 < (stake := state.senses.worth(wanted - portfolio.holding.wei)) <= cash:
            return _swap(state, out, "buy", stake, "holding")
        portfolio.holding.wanted = None
    if (held := portfolio.range) and held.stage in ("buying", "opening"):
        record, gas = held.record, state.senses.gas.cost_of(OPEN_RANGE_GAS)
        if held.stage == "buying":
            if gas < (stake := range_opening.ether_stake(state, record)) <= cash:
                return _swap(state, out, "buy", stake, "range")
        elif (usdc := record.stake - record.costs - state.senses.worth(held.wei) - gas) <= cash:
            return OpenRange(
                key=_permit(state, "open_range", record.stake),
                range_id=record.id,
                lower=record.lower,
                upper=record.upper,
                usdc=max(0, usdc),
                weth=held.wei,
                price=state.senses.price,
                at=out.at,
            )
        range_closing.abandon(state, held)
    return None


def _loan(state: State, out: Outcome) -> Order | None:
    plan = state.portfolio.lending
    amount, plan.wanted = plan.wanted, 0
    if not 0 < amount <= state.purse.balance():
        return None
    return Lend(key=_permit(state, "lend", amount), amount=amount, at=out.at)


def _swap(
    state: State,
    out: Outcome,
    side: Side,
    amount: int,
    purpose: Purpose,
    trade_id: int | None = None,
) -> Swap:
    state.cage.permit(side, state.tick, amount if side == "buy" else state.senses.worth(amount))
    return Swap(
        key=f"swap-{state.bump('swaps')}",
        side=side,
        amount=amount,
        price=state.senses.price,
        at=out.at,
        trade_id=trade_id,
        permit_id=state.cage.permits_issued,
        purpose=purpose,
    )


def _permit(state: State, action: Action, value: int) -> str:
    """Spend a capability, and give the order its key."""
    state.cage.permit(action, state.tick, value)
    return f"{action}-{state.bump('orders')}"
