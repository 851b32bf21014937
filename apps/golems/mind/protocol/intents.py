"""What a Golem asks the world to do. Each `key` is unique within the life. Amounts are wei.

Answer a `Mint` with `Minted` or `MintFailed`, an `Ask` with `Answer` or `Unanswered`, and any other
with `Acted` or `ActFailed`.
"""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from apps.golems.mind.protocol.cortex import Moment
from apps.golems.mind.protocol.records import DreamTrigger
from apps.golems.mind.protocol.scene import Scene
from apps.golems.mind.protocol.terms import Setting, Shape
from apps.golems.mind.protocol.token_view import SaleKind

Occasion = Literal["birth", "death", "achievement", "pressed", "dream"]
Side = Literal["buy", "sell"]
# What a swap is for. Spare WETH belongs to nothing, as after a gift.
Purpose = Literal["trade", "holding", "range", "spare"]
# The first two are T1 and T2 thoughts. A wish is whether it would want to own a piece.
AskSubject = Literal["glance", "thought", "dream", "rating", "wish", "last_words"]


class Mint(Shape):
    kind: Literal["mint"] = "mint"
    key: str
    occasion: Occasion
    title: str
    at: int
    moment: Moment
    royalty_bps: int = 1_000
    audio_preview: bool = True
    # The rest is for a dream alone.
    dream_id: int | None = None
    dream_title: str = ""
    journal: str = ""
    trigger: DreamTrigger | None = None
    scene: Scene | None = None
    setting: Setting | None = None
    prompted_by_token_id: int | None = None  # another's work, seen shortly before


class Act(Shape):
    """Something done to one token."""

    key: str
    token_id: int


class PutOnSale(Act):
    """It takes the place of any price, or auction not yet begun, that the token has."""

    kind: Literal["list"] = "list"
    sale: SaleKind
    wei: int  # the price or the reserve
    seconds: int  # how long an auction runs; a scheduled one starts as soon as it can


class Withdraw(Act):
    """Remove the price, or cancel the auction that has not begun."""

    kind: Literal["withdraw"] = "withdraw"


class AcceptOffer(Act):
    kind: Literal["accept_offer"] = "accept_offer"
    wei: int


class Settle(Act):
    kind: Literal["settle"] = "settle"


class Bid(Act):
    """Send `wei` and the buyer's fee, which must come to no more than `most_value`."""

    kind: Literal["bid"] = "bid"
    route: Literal["bid", "offer", "buy"]
    wei: int
    most_value: int
    own_work: bool


class CancelOffer(Act):
    kind: Literal["cancel_offer"] = "cancel_offer"


class PublishRating(Act):
    kind: Literal["publish_rating"] = "publish_rating"
    rating: float
    rationale: str


class Burn(Act):
    """Issued only once the owner has approved the Decision `decision_id`."""

    kind: Literal["burn"] = "burn"
    decision_id: int
    reason: str


class Bequeath(Shape):
    """At death: withdraw every offer and listing, and pass all tokens and funds to the owner.

    The chain is the truth about what those are. A bid that leads an auction cannot be withdrawn,
    so what comes of it is the owner's too.
    """

    kind: Literal["bequeath"] = "bequeath"
    key: str
    # If the owner wishes, the Death NFT goes to a reserve auction that pays the owner.
    death_mask_reserve: int | None = None
    death_mask_seconds: int


class Swap(Shape):
    """From an on-chain purse. What it comes to arrives as `Moved`, before the answer."""

    kind: Literal["swap"] = "swap"
    key: str
    side: Side
    amount: int  # what goes in: micro-USD for a buy, wei for a sale
    price: float  # the feed's, when it decided
    at: int
    trade_id: int | None
    permit_id: int
    purpose: Purpose = "trade"


class Lend(Shape):
    """Put USDC into the vault. Like each order below, it is answered as a `Swap` is."""

    kind: Literal["lend"] = "lend"
    key: str
    amount: int  # at most: a capped vault may take less
    at: int


class Recall(Shape):
    """Take USDC out of the vault."""

    kind: Literal["recall"] = "recall"
    key: str
    amount: int | None  # at most: a vault that is lent out may give less. None is all of it.
    at: int


class OpenRange(Shape):
    """Put USDC and WETH that the wallet holds into a range. What does not fit stays there."""

    kind: Literal["open_range"] = "open_range"
    key: str
    range_id: int
    lower: float  # dollars per ETH
    upper: float
    usdc: int
    weth: int
    price: float  # the feed's, when it decided
    at: int


class CloseRange(Shape):
    """Bring a range's coins and its fees back to the wallet."""

    kind: Literal["close_range"] = "close_range"
    key: str
    range_id: int
    price: float
    at: int


class Ask(Shape):
    """For a language model: put `facts` in its own words, and pick one of `choices`, if any."""

    kind: Literal["ask"] = "ask"
    key: str
    subject: AskSubject
    number: int  # of the open trade, the dream, the token or the testament
    facts: str
    choices: dict[str, str]  # each with a clause that says when to pick it


Dealing = PutOnSale | Withdraw | AcceptOffer | Settle | Bid | CancelOffer | PublishRating | Burn
Order = Swap | Lend | Recall | OpenRange | CloseRange
ORDER_KINDS = ("swap", "lend", "recall", "open_range", "close_range")
Intent = Annotated[Mint | Dealing | Bequeath | Order | Ask, Field(discriminator="kind")]
INTENT: TypeAdapter[Intent] = TypeAdapter(Intent)
