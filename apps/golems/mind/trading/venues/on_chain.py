"""Orders that are asked for now and filled later, one at a time.

Rent and thought are charged to the purse as on paper, and stay in the wallet as dues until the
portal pays them to the operator.
"""

from dataclasses import dataclass
from typing import ClassVar

from apps.golems.mind.protocol.intents import Order
from apps.golems.mind.protocol.money import LIVING_COSTS, Assets
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import Venue
from apps.golems.mind.state import Custody, State


@dataclass(slots=True)
class OnChain:
    state: State
    custody: Custody
    simulated: ClassVar[bool] = False

    def allows(self, venue: Venue) -> bool:
        return {"ether": True, "lending": self.custody.vault, "pool": self.custody.ranges}[venue]

    def is_ready(self) -> bool:
        custody, state = self.custody, self.state
        return state.alive and not custody.order and state.age >= custody.rests_until

    def send(self, out: Outcome, order: Order) -> None:
        self.custody.order = order
        out.intents.append(order)

    def end_tick(self, out: Outcome) -> None:
        """Under a waiver, the operator gives back all that this tick has cost."""
        purse, custody = self.state.purse, self.custody
        if custody.waived_through is not None:
            costs = purse.total(LIVING_COSTS) - custody.waived_through
            purse.move(out, "patrons", "purse", costs, "Dues waived")
            custody.dues_settled += costs
            custody.waived_through += costs

    def pay_out(self, out: Outcome) -> None:
        """The refund is booked when the chain has made it."""
        purse = self.state.purse
        self.custody.order = None  # if it is filled all the same, what it brings is the owner's
        purse.move(out, "reserve", "purse", purse.balance("reserve"), "Death reserve released")
        self.forgive(out)

    def forgive(self, out: Outcome) -> None:
        """The dead owe no more than they have."""
        purse = self.state.purse
        owned = purse.total(("purse", "reserve", "lent", "ranges"))
        forgiven = max(0, min(-owned, self.dues))
        purse.move(out, "patrons", "purse", forgiven, "Dues forgiven")
        self.custody.dues_settled += forgiven

    @property
    def dues(self) -> int:
        """USDC in its wallet that is the operator's."""
        custody = self.custody
        return self.state.purse.total(LIVING_COSTS) + custody.gas_bought - custody.dues_settled

    @property
    def assets(self) -> Assets:
        """What its books say that its wallet holds."""
        purse = self.state.purse
        usdc = purse.total(("purse", "reserve")) + self.dues - self.custody.prepaid
        return Assets(usdc, purse.wei, self.custody.ether_wei)
