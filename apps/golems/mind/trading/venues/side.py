from typing import ClassVar, NamedTuple, Protocol

from apps.golems.mind.protocol.intents import Order
from apps.golems.mind.protocol.letters import Moved
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import Venue


class Receipt(NamedTuple):
    """What an order came to. Paper reports it in the chain's own terms."""

    moved: Moved
    gas: int  # in micro-USD, and already paid


class Side(Protocol):
    """All that differs between a paper purse and an on-chain one."""

    # Whether fills, interest and fees are worked out by the mind, and so come at once.
    simulated: ClassVar[bool]

    def allows(self, venue: Venue) -> bool: ...

    def is_ready(self) -> bool:
        """Whether it can take an order now."""

    def send(self, out: Outcome, order: Order) -> Receipt | None:
        """None if the receipt will come later, by letter."""

    def end_tick(self, out: Outcome) -> None: ...

    def pay_out(self, out: Outcome) -> None:
        """At death, what is left goes to the owner."""
