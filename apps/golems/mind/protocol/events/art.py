"""Selling, judging and buying art."""

from types import MappingProxyType
from typing import Literal

from apps.events.schema import Link, Payload
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.base import Narrated
from apps.golems.mind.protocol.terms import Emotion, Pad
from apps.golems.mind.protocol.token_view import SaleKind

_SALES: dict[SaleKind, str] = {
    "price": "for sale at",
    "reserve_auction": "for auction, to start at a first bid of",
    "scheduled_auction": "for auction at once, from",
}


class ArtNews(Payload):
    token_id: int
    title: str

    def link(self, golem_id: int) -> Link | None:
        return Link("tokens:token", (self.token_id,), public=True)


class ToldOfArt(Narrated):
    token_id: int

    def link(self, golem_id: int) -> Link | None:
        return Link("tokens:token", (self.token_id,))


class Listed(ArtNews):
    type = "oneirography.listed"
    public = frozenset({"token_id", "title", "sale", "value", "emotion", "again"})
    marks_unread = ("art",)

    sale: SaleKind
    value: int
    emotion: Emotion
    again: bool

    def sentence(self) -> str:
        return (
            f"Feeling {self.emotion}, it put “{self.title}” {'back ' if self.again else ''}up"
            f" {_SALES[self.sale]} {words.dollars(self.value)}."
        )


class Kept(ToldOfArt):
    """It chose not to sell, or withdrew what would not."""

    type = "oneirography.kept"


class Paid(ToldOfArt):
    type = "oneirography.income"
    urgency = "high"
    marks_unread = ("art", "vault")

    source: Literal["sale", "royalty", "refund"]
    amount: int  # negative when the chain took it back


class AuctionObserved(ToldOfArt):
    type = "oneirography.auction_observed"


class ArtViewed(ToldOfArt):
    type = "oneirography.art_viewed"

    entry_id: int
    shift: Pad  # the push that it gave the viewer's feeling


class Answered(ToldOfArt):
    """It answered another Golem's remark on its picture."""

    type = "oneirography.answered"
    urgency = "minor"


class BidPlaced(ArtNews):
    type = "oneirography.bid"
    public = frozenset({"token_id", "title", "route", "value", "own_work", "reason"})
    # The bid is a known share of its attachment times its worth.
    opt_in = MappingProxyType({"attachment": "nav"})
    marks_unread = ("appraisal",)

    route: Literal["bid", "offer", "buy"]
    value: int
    own_work: bool
    attachment: float
    reason: str = ""

    def sentence(self) -> str:
        verb = {"bid": "Bid", "offer": "Offered", "buy": "Paid"}[self.route]
        whose = "its own" if self.own_work else "another Golem's"
        deed = f"{verb} {words.dollars(self.value)} for “{self.title}”, {whose} dream."
        return f"{deed} {self.reason}".rstrip()


class Acquired(ArtNews):
    type = "oneirography.acquired"
    public = frozenset({"token_id", "title", "own_work"})
    marks_unread = ("appraisal",)

    own_work: bool

    def sentence(self) -> str:
        if self.own_work:
            return f"Its dream “{self.title}” has come home."
        return f"“{self.title}” has joined its collection."


class Rated(ArtNews):
    type = "oneirography.rated"
    public = frozenset({"token_id", "title", "rating", "previous"})
    opt_in = MappingProxyType({"rationale": "dreams"})
    marks_unread = ("appraisal",)

    rating: float
    previous: float | None
    rationale: str = ""

    def sentence(self) -> str:
        change = "" if self.previous is None else f", where it once gave {self.previous:.2f}"
        return f"Rated its own “{self.title}” {self.rating:.2f} out of 1{change}."


class BurnProposed(ToldOfArt):
    type = "oneirography.burn_proposed"
    urgency = "high"
    tone = "gold"
    marks_unread = ("appraisal",)

    decision_id: int
    reason: str

    def link(self, golem_id: int) -> Link | None:
        return Link("decisions:index")


class Burned(ArtNews):
    type = "oneirography.burned"
    public = frozenset({"token_id", "title"})
    tone = "grave"
    marks_unread = ("appraisal",)

    decision_id: int

    def sentence(self) -> str:
        return f"With its owner's leave, it burned “{self.title}”."


class ActFellThrough(ToldOfArt):
    type = "oneirography.act_failed"
    urgency = "minor"

    key: str
