"""The part of the state that is about art. Its times are ages, as in `state`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from apps.golems.mind.protocol.events.art import BidPlaced, Listed
from apps.golems.mind.protocol.intents import Dealing
from apps.golems.mind.protocol.limits import SHAMEFUL
from apps.golems.mind.protocol.records import Decision, PlacedBid, Wish
from apps.golems.mind.protocol.terms import Claim, Emotion, Pad, Phase, Setting, clamp, micro
from apps.golems.mind.protocol.token_view import TokenView

LEAST_GAS_ALLOWANCE = micro(0.05)


class Subject(NamedTuple):
    """What it remembers of the dream behind a piece."""

    dream_id: int
    setting: Setting
    pad: Pad
    phase: Phase
    edges: tuple[Claim, ...]
    edge_ids: tuple[int, ...] = ()
    ideas: tuple[Claim, ...] = ()  # its hypotheses and insights
    # Only its writing uses the rest, which a piece of the first release lacks.
    emotion: Emotion | None = None
    price: float = 0.0
    age: int = 0
    about: str = ""  # what had happened, as a clause


class Assessment(NamedTuple):
    edges: list[float]  # its confidence in each
    ideas: list[float]
    feeling: float
    leniency: float

    @property
    def rating(self) -> float:
        # Most guesses fail, so a dream is judged by the best that it brought.
        edges = max(self.edges or self.ideas or [self.feeling])
        ideas = max([edges, *self.ideas])
        return round(clamp(0.55 * edges + 0.2 * ideas + 0.25 * self.feeling + self.leniency), 2)

    def nudged(self, nudge: float) -> float:
        """No opinion carries a work over the line of shame, so none leads to a burn or from one."""
        own, nudged = self.rating, round(clamp(self.rating + nudge), 2)
        return nudged if (own < SHAMEFUL) == (nudged < SHAMEFUL) else own


class Awaited(NamedTuple):
    intent: Dealing
    cost: int  # what left the purse with it
    news: Listed | BidPlaced | None = None  # public, so told only once it is true


@dataclass(slots=True)
class OpenSale:
    since: int
    opening_wei: int
    markdowns: int = -1  # in the terms last sent; -1 before the first


@dataclass(slots=True)
class Judgement:
    rating: float
    rationale: str
    age: int  # when it last looked
    entry_id: int
    published: float | None = None
    best: float = 0.0  # the highest that it has ever rated the piece
    nudge: float = 0.0  # how much of the rating is a model's opinion


@dataclass(slots=True)
class Piece:
    token_id: int
    title: str
    at: int
    subject: Subject
    own_work: bool
    moved_age: int  # when it last changed hands
    standing: TokenView | None = None
    awaited: Awaited | None = None  # one act at a time
    unsure_until: int = 0  # the standing is older than its last act
    failures: int = 0
    rests_until: int = 0
    sale_due: int | None = None
    listing: OpenSale | None = None
    bid: PlacedBid | None = None  # until it is won or refunded
    bid_age: int | None = None
    paid: int = 0
    verdict: str = ""
    judgement: Judgement | None = None
    proposal: Decision | None = None  # pending, or approved and not yet sent
    next_proposal: int = 0
    spared: bool = False  # its owner refused to burn it
    wish: Wish | None = None
    asked: tuple[int, bool] | None = None  # for a wish: when, and whether it was at auction

    @property
    def held(self) -> bool:
        return self.standing.holder == "self" if self.standing else self.own_work

    @property
    def burned(self) -> bool:
        return self.standing is not None and self.standing.holder == "nobody"

    @property
    def on_sale(self) -> bool:
        return self.listing is not None or (self.standing is not None and self.standing.for_sale)

    def is_ready(self, age: int) -> bool:
        return not self.awaited and age >= max(self.unsure_until, self.rests_until)


@dataclass(slots=True)
class ArtState:
    pieces: dict[int, Piece] = field(default_factory=dict)  # by token, oldest first
    round_due: int = 0
    significances: list[float] = field(default_factory=list)  # of its last few dreams
    painted: list[int] = field(default_factory=list)  # when, within the last day
    last_seen: tuple[int, int] | None = None  # another's token, and the tick
    bids_due: dict[str, int] = field(default_factory=dict)
    receipts: dict[str, int] = field(default_factory=dict)  # recent payments, by reference
    gas_allowance: int = LEAST_GAS_ALLOWANCE  # what it sets aside for one act
    left_phase: dict[Phase, int] = field(default_factory=dict)  # the tick when it last did
