"""What the portal asks of a mind between its ticks, to keep its on-chain purse."""

from collections.abc import Iterable

from apps.golems.mind import inbox
from apps.golems.mind.protocol.intents import Lend, OpenRange, Order, Swap
from apps.golems.mind.protocol.letters import Letter, Moved, Retire
from apps.golems.mind.protocol.money import WalletBooks
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.state import State
from apps.golems.mind.trading.venues.on_chain import OnChain


def book_movements(state: State, movements: Iterable[Moved]) -> Outcome:
    """Enter them in its ledger with no tick, whether it lives or not."""
    out = Outcome(state.tick, state.seen_until, state.age)
    for moved in movements:
        inbox.read(state, out, moved)
        out.letters_read += 1
    return out


def objection_to_order(state: State, order: Order, unread: Iterable[Letter]) -> str | None:
    """Why it may not be signed now, in the Golem's voice. `state` is changed by the letters."""
    cage, stake = state.cage, _usdc_put_in(order)
    if stake is None:
        return None
    for letter in unread:
        if isinstance(letter, Retire):
            return "My owner has let me go."
        inbox.read(state, Outcome(state.tick, state.seen_until), letter)
    if state.desk.paused:
        return "My owner has paused my trading."
    # A range follows the buy of its own ETH, so the limits on how often it buys are met already.
    ask = cage.objection_to_buying if isinstance(order, Swap) else cage.objection_to_risking
    if not isinstance(order, Lend) and (
        objection := ask(stake, state.at_risk, state.nav, state.age)
    ):
        return f"My safety limits said no at signing: {objection}."
    if stake > state.purse.balance():
        return "The purse no longer has the cash."
    return None


def wallet_books(state: State) -> WalletBooks | None:
    """What its ledger says of its wallet. None for a paper purse."""
    if state.custody is None:
        return None
    side, purse = OnChain(state, state.custody), state.purse
    return WalletBooks(
        assets=side.assets,
        cash=purse.balance(),
        dues=side.dues,
        lent=purse.balance("lent"),
        ranges={range_id: each.amount for range_id, each in purse.ranges.items()},
    )


def _usdc_put_in(order: Order) -> int | None:
    """None for an order that only brings money back."""
    match order:
        case Swap(side="buy") | Lend():
            return order.amount
        case OpenRange():
            return order.usdc
    return None
