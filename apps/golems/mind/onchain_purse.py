"""What the portal asks of a mind between its ticks, to keep its on-chain purse."""

from collections.abc import Iterable

from apps.golems.mind import inbox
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


def objection_to_buying(state: State, amount: int, unread: Iterable[Letter]) -> str | None:
    """Why it may not spend this now, in its own voice. `state` is changed by the letters."""
    for letter in unread:
        if isinstance(letter, Retire):
            return "My owner has let me go."
        inbox.read(state, Outcome(state.tick, state.seen_until), letter)
    if state.desk.paused:
        return "My owner has paused my trading."
    if objection := state.cage.objection_to_buying(amount, state.at_risk, state.nav, state.age):
        return f"The cage said no at signing: {objection}."
    if amount > state.purse.balance():
        return "The purse no longer has the cash."
    return None


def wallet_books(state: State) -> WalletBooks | None:
    """What its ledger says of its wallet. None for a paper purse."""
    if state.custody is None:
        return None
    side = OnChain(state, state.custody)
    return WalletBooks(assets=side.assets, cash=state.purse.balance(), dues=side.dues)
