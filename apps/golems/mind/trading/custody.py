"""The books of an on-chain purse. Nothing enters them but what the chain has done.

Rent and thought are charged to the purse as on paper, and stay in the wallet as dues until the
portal pays them to the operator. Ether is an account of its own, kept at cost.
"""

from typing import Literal

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.art import Paid
from apps.golems.mind.protocol.events.conduct import Fed, PurseMoved
from apps.golems.mind.protocol.intents import Swap
from apps.golems.mind.protocol.letters import Moved, MoveReason
from apps.golems.mind.protocol.money import LIVING_COSTS, Assets, worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DOLLAR, Account
from apps.golems.mind.state import Custody, State
from apps.golems.mind.trading import entering, exiting
from apps.golems.mind.trading.paper_swaps import Fill

# Less is booked without a word, since anyone can send it.
_LEAST_FEEDING = DOLLAR // 100
_MEMOS: dict[MoveReason, str] = {
    "deposit": "Deposit",
    "gift": "Gift",
    "withdrawal": "Withdrawal",
    "undone": "Taken back by the chain",
    "swap": "Swap",
    "gas": "Gas",
    "top_up": "Ether for gas, from the operator",
    "dues": "Dues",
    "sale": "Sale of a token",
    "royalty": "Royalty",
}
_ETHER_SOURCES: dict[MoveReason, Account] = {
    "sale": "sales",
    "royalty": "royalties",
    "top_up": "patrons",
}
_NEWS: dict[MoveReason, str] = {
    "deposit": "My wallet has received {}.",
    "gift": "Someone who is not my owner sent {} to my wallet.",
    "withdrawal": "My owner withdrew {}.",
    "undone": "The chain has taken back {}.",
}


def dues(state: State, custody: Custody) -> int:
    """USDC in its wallet that is the operator's."""
    return state.purse.total(LIVING_COSTS) + custody.gas_bought - custody.dues_settled


def assets(state: State, custody: Custody) -> Assets:
    """What its books say that its wallet holds."""
    usdc = state.purse.total(("purse", "reserve")) + dues(state, custody) - custody.prepaid
    return Assets(usdc, state.purse.wei, custody.ether_wei)


def book(state: State, out: Outcome, custody: Custody, moved: Moved) -> None:
    """The dead book too, since a refund comes after the last tick. A repeat counts once."""
    if moved.number <= custody.booked:
        return
    custody.booked = moved.number
    gas = -_shift_ether(state, out, custody, -moved.gas_wei, "gas", "Gas")
    if moved.reason == "swap":
        _swap(state, out, custody, moved, gas)
    elif moved.reason == "dues":
        custody.dues_settled -= moved.usdc
    else:
        _transfer(state, out, custody, moved)
    if state.alive:
        _align_trade(state, out, moved)
    else:
        forgive(state, out, custody)


def forgive(state: State, out: Outcome, custody: Custody) -> None:
    """The dead owe no more than they have."""
    forgiven = max(0, min(-state.purse.total(("purse", "reserve")), dues(state, custody)))
    state.purse.move(out, "patrons", "purse", forgiven, "Dues forgiven")
    custody.dues_settled += forgiven


def read_waiver(state: State, out: Outcome, custody: Custody, in_force: bool) -> None:
    if in_force == (custody.waived_through is not None):
        return
    custody.waived_through = state.purse.total(LIVING_COSTS) if in_force else None
    text = (
        "The operator has stopped all signing. Until that ends, I owe nothing for living."
        if in_force
        else "The operator signs again, and my rent runs again."
    )
    out.events.append(PurseMoved(text=text))


def waive(state: State, out: Outcome, custody: Custody) -> None:
    """Under a waiver, the operator gives back all that this tick has cost."""
    if custody.waived_through is not None:
        costs = state.purse.total(LIVING_COSTS) - custody.waived_through
        state.purse.move(out, "patrons", "purse", costs, "Dues waived")
        custody.dues_settled += costs
        custody.waived_through += costs


def _transfer(state: State, out: Outcome, custody: Custody, moved: Moved) -> None:
    purse, memo = state.purse, _MEMOS[moved.reason]
    funding = min(custody.prepaid, max(0, moved.usdc))
    custody.prepaid -= funding
    usdc = moved.usdc - funding
    purse.move(out, "patrons" if moved.reason == "gift" else "owner", "purse", usdc, memo)
    weth = _shift_weth(state, out, moved.weth, state.senses.price, "owner", memo)
    source = _ETHER_SOURCES.get(moved.reason, "owner")
    if moved.reason == "top_up" and moved.ether > 0:
        # It buys the ether at the feed's price. What it cannot pay for is the operator's gift.
        value = worth(moved.ether, state.senses.price)
        paid = min(value, max(0, purse.balance()))
        purse.move(out, "purse", "ether", paid, memo)
        purse.move(out, source, "ether", value - paid, memo)
        custody.gas_bought += paid
        custody.ether_wei += moved.ether
    else:
        ether = _shift_ether(state, out, custody, moved.ether, source, memo)
        if state.alive:
            _remark(state, out, moved, Assets(usdc, weth, ether))


def _remark(state: State, out: Outcome, moved: Moved, values: Assets) -> None:
    if moved.token_id:
        source: Literal["sale", "royalty"] = "royalty" if moved.reason == "royalty" else "sale"
        text = (
            f"Token {moved.token_id} brought me {words.dollars(values.ether)} in ether. It will"
            " pay for my gas, and the rest is my owner's."
        )
        out.events.append(
            Paid(text=text, token_id=moved.token_id, source=source, amount=values.ether)
        )
        state.affect.jolt(pleasure=0.3, dominance=0.15)
        return
    named = zip(("USDC", "WETH", "ether"), values, strict=True)
    parts = [f"{words.dollars(value)} in {name}" for name, value in named if value]
    if not parts or moved.reason not in _NEWS:
        return
    text = _NEWS[moved.reason].format(words.listed(parts))
    by_owner = moved.reason == "deposit"
    if values.usdc >= _LEAST_FEEDING:
        out.events.append(Fed(text=text, amount=values.usdc, by_owner=by_owner))
        if by_owner:
            state.chronicle.fed_age = state.age
        state.affect.jolt(pleasure=0.5, dominance=0.3)
    elif moved.reason != "gift":
        out.events.append(PurseMoved(text=text))


def _swap(state: State, out: Outcome, custody: Custody, moved: Moved, gas: int) -> None:
    """With no order behind it, it is the difference that a reorg made to an earlier swap."""
    order = custody.order if custody.order and custody.order.key == moved.order else None
    price, trade_id = (order.price, order.trade_id) if order else (state.senses.price, None)
    memo = "Bought ETH" if moved.weth > 0 else "Sold ETH"
    value = _shift_weth(state, out, moved.weth, price, "purse", memo, trade_id)
    slippage = -moved.usdc - value - moved.pool_fee
    state.purse.move(out, "purse", "fees", moved.pool_fee, "Pool fee", trade_id)
    state.purse.move(out, "purse", "slippage", slippage, "Slippage", trade_id)
    if order and moved.weth:
        custody.order, custody.failures, state.cage.last_swap = None, 0, state.age
        _fill(state, out, order, Fill(abs(moved.weth), abs(value), moved.pool_fee, slippage, gas))
    elif moved.weth:
        text = "The chain was reorganised, and a swap of mine came out differently."
        out.events.append(PurseMoved(text=text))


def _fill(state: State, out: Outcome, order: Swap, fill: Fill) -> None:
    rules = state.desk.rules
    rule = next((r for r in rules if r.holding and r.holding.trade.id == order.trade_id), None)
    if rule is None:
        text = f"I sold {words.dollars(fill.value)} of WETH that belonged to no trade."
        out.events.append(PurseMoved(text=text))
    elif order.side == "buy":
        entering.take_fill(state, out, rule, order, fill)
    else:
        exiting.take_fill(state, out, rule, order, fill)


def _align_trade(state: State, out: Outcome, moved: Moved) -> None:
    """An open trade cannot hold more than the wallet does."""
    rule = state.desk.position
    if not (rule and (holding := rule.holding)) or holding.trade.wei <= state.purse.wei:
        return
    if moved.reason == "withdrawal":
        exiting.hand_over(state, out, rule)
        return
    change = {"wei": state.purse.wei} if state.purse.wei > 0 else {"shadow": True}
    holding.trade = holding.trade.model_copy(update=change)
    out.records.append(holding.trade)


def _shift_weth(
    state: State,
    out: Outcome,
    wei: int,
    price: float,
    source: Account,
    memo: str,
    trade_id: int | None = None,
) -> int:
    """Returns its worth, which like `wei` is negative going out."""
    purse, value = state.purse, worth(abs(wei), price)
    if wei < 0:
        cost = purse.balance("position") * -wei // max(purse.wei, -wei)
        purse.move(out, "market", "position", value - cost, "Price change", trade_id)
        value = -value
    purse.wei += wei
    purse.move(out, source, "position", value, memo, trade_id)
    return value


def _shift_ether(
    state: State, out: Outcome, custody: Custody, wei: int, source: Account, memo: str
) -> int:
    """As `_shift_weth`, but ether leaves at what it cost, so it never makes a trading gain."""
    if wei < 0 < custody.ether_wei:
        value = -(state.purse.balance("ether") * -wei // custody.ether_wei)
    else:
        value = worth(wei, state.senses.price)
    custody.ether_wei += wei
    state.purse.move(out, source, "ether", value, memo)
    return value
