"""What one tick hands back to the world."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from apps.events.schema import Payload
from apps.golems.mind.cortex import Moment
from apps.golems.mind.records import Record
from apps.golems.mind.terms import Account, Shape

Occasion = Literal["birth", "death", "achievement", "pressed"]


class Mint(Shape):
    """The intent to mint a moment. Answer it with `Minted` or `MintFailed`."""

    kind: Literal["mint"] = "mint"
    key: str  # unique within the life
    occasion: Occasion
    title: str
    at: int
    moment: Moment
    royalty_bps: int = 1_000
    audio_preview: bool = True


class Posting(Shape):
    """A positive amount of micro-USD leaves `source` and enters `target`."""

    source: Account
    target: Account
    amount: int
    memo: str
    trade_id: int | None = None


class Resolution(NamedTuple):
    """A predicted range, in logs, and how it came out. `slot` is a place in `Tick.marks`."""

    slot: int
    residual: float  # in half-widths from the centre
    centre: float
    half_width: float
    naive: float  # the centre that carrying the last half hour forward would have given
    minutes: float


@dataclass(slots=True)
class Outcome:
    tick: int  # 0 for birth
    at: int
    letters_read: int = 0
    events: list[Payload] = field(default_factory=list)
    intents: list[Mint] = field(default_factory=list)
    postings: list[Posting] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    # For measurement only: the tick's event already holds them, packed.
    resolutions: list[Resolution] = field(default_factory=list)
