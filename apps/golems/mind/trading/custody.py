"""The books of an on-chain purse. Nothing enters them but what the chain has done.

Ether is an account of its own, kept at cost.
"""

from typing import Literal

from apps.golems.mind.protocol import letters, words
from apps.golems.mind.protocol.events.art import Paid
from apps.golems.mind.protocol.events.conduct import Fed, PurseMoved
from apps.golems.mind.protocol.letters import Moved, MoveReason
from apps.golems.mind.protocol.money import LIVING_COSTS, Assets, worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DOLLAR, MINUTE, Account
from apps.golems.mind.state import Custody, State
from apps.golems.mind.trading import booking, execution, exiting, range_closing
from apps.golems.mind.trading.venues.on_chain import OnChain
from apps.golems.mind.trading.venues.side import Receipt

_MOST_DOUBLINGS = 2
# Less is booked without a word, since anyone can send it.
_LEAST_FEEDING = DOLLAR // 100
_MEMOS: dict[MoveReason, str] = {
    "deposit": "Deposit",
    "gift": "Gift",
    "withdrawal": "Withdrawal",
    "undone": "Taken back by the chain",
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


def read(state: State, out: Outcome, custody: Custody, letter: letters.Letter) -> bool:
    """Take what the letter says of the purse. True if there is no more to it."""
    match letter:
        case Moved():
            book(state, out, custody, letter)
        case letters.Waiver():
            _read_waiver(state, out, custody, letter.in_force)
        case letters.Venues():
            custody.vault, custody.ranges = letter.vault, letter.ranges
        case letters.Feed() | letters.Income():
            pass  # only the chain may add to an on-chain purse
        case letters.ActFailed():
            _read_failure(state, out, custody, letter)
            return False
        case _:
            return False
    return True


def book(state: State, out: Outcome, custody: Custody, moved: Moved) -> None:
    """The dead book too, since a refund comes after the last tick. A repeat counts once."""
    if moved.number <= custody.booked:
        return
    custody.booked = moved.number
    gas = -_shift_ether(state, out, custody, -moved.gas_wei, "gas", "Gas")
    if moved.reason in ("swap", "vault", "range"):
        _settle(state, out, custody, Receipt(moved, gas))
    elif moved.reason == "dues":
        custody.dues_settled -= moved.usdc
    else:
        _transfer(state, out, custody, moved)
    if state.alive:
        _align_positions(state, out, moved)
    else:
        OnChain(state, custody).forgive(out)


def _settle(state: State, out: Outcome, custody: Custody, receipt: Receipt) -> None:
    moved, order = receipt.moved, custody.order
    if order and order.key == moved.order and (moved.usdc or moved.weth or moved.range):
        custody.order, custody.failures = None, 0
        execution.settle(state, out, order, receipt)
        return
    execution.settle(state, out, None, receipt)
    if moved.reason == "swap" and moved.weth:
        text = "The chain was reorganised, and a swap of mine came out differently."
        out.events.append(PurseMoved(text=text))


def _read_failure(state: State, out: Outcome, custody: Custody, letter: letters.ActFailed) -> None:
    order = custody.order
    if order is None or order.key != letter.key:
        return
    custody.order = None
    # A little longer each time, since a try may cost gas. But a stop-loss cannot wait long.
    rest = MINUTE * 2 ** min(custody.failures, _MOST_DOUBLINGS)
    if order.kind == "swap" and order.side == "sell":
        custody.rests_until, custody.failures = state.age + rest, custody.failures + 1
    execution.give_up(state, out, order, letter.reason, rest)


def _read_waiver(state: State, out: Outcome, custody: Custody, in_force: bool) -> None:
    if in_force == (custody.waived_through is not None):
        return
    custody.waived_through = state.purse.total(LIVING_COSTS) if in_force else None
    text = (
        "The operator has stopped all signing. Until that ends, I owe nothing for living."
        if in_force
        else "The operator signs again, and my rent runs again."
    )
    out.events.append(PurseMoved(text=text))


def _transfer(state: State, out: Outcome, custody: Custody, moved: Moved) -> None:
    purse, memo = state.purse, _MEMOS[moved.reason]
    funding = min(custody.prepaid, max(0, moved.usdc))
    custody.prepaid -= funding
    usdc = moved.usdc - funding
    purse.move(out, "patrons" if moved.reason == "gift" else "owner", "purse", usdc, memo)
    weth = booking.shift_weth(purse, out, moved.weth, state.senses.price, "owner", memo)
    booking.hand_over(purse, out, moved, state.senses.price)
    source = _ETHER_SOURCES.get(moved.reason, "owner")
    if moved.reason == "top_up" and moved.ether > 0:
        # It buys the ether at the feed's price. What it cannot pay for is the operator's gift.
        value = worth(moved.ether, state.senses.ether_price)
        paid = min(value, max(0, purse.total(("purse", "lent", "ranges"))))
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


def _align_positions(state: State, out: Outcome, moved: Moved) -> None:
    """Its positions cannot hold more than the wallet does. A trade keeps its WETH longest."""
    portfolio, rule = state.portfolio, state.desk.position
    traded = rule.holding if rule else None
    left = max(0, state.purse.wei - (traded.trade.wei if traded else 0))
    if held := portfolio.range:
        held.wei = min(held.wei, left)
        left -= held.wei
        if held.stage in ("open", "closing") and held.record.id not in state.purse.ranges:
            range_closing.finish(state, out, held, "it went to my owner as it was")
    if portfolio.held_wei > left:
        portfolio.holding.wei, portfolio.holding.wanted = left, None
    if not (rule and traded) or traded.trade.wei <= state.purse.wei:
        return
    if moved.reason == "withdrawal":
        exiting.hand_over(state, out, rule)
        return
    change = {"wei": state.purse.wei} if state.purse.wei > 0 else {"shadow": True}
    traded.trade = traded.trade.model_copy(update=change)
    traded.selling = "" if traded.trade.shadow else traded.selling
    out.records.append(traded.trade)


def _shift_ether(
    state: State, out: Outcome, custody: Custody, wei: int, source: Account, memo: str
) -> int:
    """As `shift_weth`, but ether leaves at what it cost, so it never makes a trading gain."""
    if wei < 0 < custody.ether_wei:
        value = -(state.purse.balance("ether") * -wei // custody.ether_wei)
    else:
        value = worth(wei, state.senses.ether_price)
    custody.ether_wei += wei
    state.purse.move(out, source, "ether", value, memo)
    return value
