"""Everything that reaches a Golem from outside, other than prices."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, TypeAdapter

from apps.golems.mind.protocol.character import Aspect
from apps.golems.mind.protocol.config import Config
from apps.golems.mind.protocol.language import WatchState
from apps.golems.mind.protocol.legacy import Bloodstain, Lore
from apps.golems.mind.protocol.records import Remark
from apps.golems.mind.protocol.scene import Scene
from apps.golems.mind.protocol.terms import DOLLAR, Pad, Setting, Shape, SteerChoice
from apps.golems.mind.protocol.token_view import TokenView, Wei

MOST_LORE = 64

LONGEST_ANSWER = 900

STEER_CHOICES: dict[SteerChoice, str] = {
    "steady": "Drop any steer and follow its own judgement.",
    "careful": "Halve its stakes for a day.",
    "bold": "Take every signal for a day, and raise its stakes by half, within its limits.",
    "thrifty": "Think less for a day, to make the purse last.",
    "curious": "Think more for a day, and pay for it.",
    "dream": "Dream now.",
    "wake": "Wake from the dream that it is in.",
}


class Feed(Shape):
    kind: Literal["feed"] = "feed"
    amount: int = Field(gt=0, le=1_000_000 * DOLLAR)
    by_owner: bool = True


class Steer(Shape):
    kind: Literal["steer"] = "steer"
    choice: SteerChoice


class Pause(Shape):
    """Stop or resume buying. An open position keeps its stop and its target."""

    kind: Literal["pause"] = "pause"
    paused: bool = True


class Retire(Shape):
    kind: Literal["retire"] = "retire"


class Primed(Shape):
    """A letter that can bring rules. `mind.primer` gives the past of their indicators."""

    primer: WatchState | None = None


class Reconfigure(Primed):
    kind: Literal["reconfigure"] = "reconfigure"
    config: Config


class TakeBack(Shape):
    """Give up a written rule that is not in its settings. `key` is from `taught.key_of`."""

    kind: Literal["take_back"] = "take_back"
    key: str


class Decide(Shape):
    kind: Literal["decide"] = "decide"
    decision_id: int
    approve: bool


class Press(Shape):
    """Mint this moment."""

    kind: Literal["press"] = "press"
    title: str = Field("", max_length=80)


class Stain(Shape):
    kind: Literal["bloodstain"] = "bloodstain"
    bloodstain: Bloodstain
    kin: bool = True  # of its own clade; a stranger's is trusted less, and is not grieved for


class Sibling(Shape):
    golem_id: int
    name: str
    hue: float


class Teaching(Primed):
    """Knowledge from one sibling, from Lethe or from the Library."""

    kind: Literal["teaching"] = "teaching"
    channel: Literal["clade", "lethe", "library"]
    sibling: Sibling | None = None
    lore: tuple[Lore, ...] = Field(min_length=1, max_length=MOST_LORE)


class Mood(Shape):
    sibling: Sibling
    pad: Pad


class Contagion(Shape):
    """The strong feelings of its siblings since the clade last met."""

    kind: Literal["contagion"] = "contagion"
    moods: tuple[Mood, ...] = Field(min_length=1)


class Minted(Shape):
    kind: Literal["minted"] = "minted"
    key: str
    token_id: int
    cost: int = Field(0, ge=0)  # gas, to be charged to the purse


class MintFailed(Shape):
    kind: Literal["mint_failed"] = "mint_failed"
    key: str
    reason: str


class Acted(Shape):
    """An intent other than a mint went through. A `Sighting` of its token should follow."""

    kind: Literal["acted"] = "acted"
    key: str
    gas_wei: Wei = 0


class ActFailed(Shape):
    """Nothing but gas was spent."""

    kind: Literal["act_failed"] = "act_failed"
    key: str
    reason: str
    gas_wei: Wei = 0


class Sighting(Shape):
    """How a token stands now. Until it has had one, a Golem does not deal in that token."""

    kind: Literal["sighting"] = "sighting"
    token_id: int
    standing: TokenView


class Income(Shape):
    """ETH reached its wallet. A refund is the whole bid with its fee."""

    kind: Literal["income"] = "income"
    reference: str  # the same for the same payment, so that it counts once
    source: Literal["sale", "royalty", "refund"]
    token_id: int
    wei: Wei
    undone: bool = False  # a reorg took back the payment with this reference


MoveReason = Literal[
    "deposit",
    "gift",
    "withdrawal",
    "undone",
    "swap",
    "gas",
    "top_up",
    "dues",
    "sale",
    "royalty",
    "vault",
    "range",
]


class RangeHeld(Shape):
    """One of a purse's ranges, as the chain has it after a movement."""

    range_id: int
    lower: float
    upper: float
    liquidity: float  # as `ranges` counts it; 0 once the range is closed or given away
    # The part of the movement's `usdc` and `weth` that is the range's fees.
    fee_usdc: int = 0
    fee_weth: int = 0


class Moved(Shape):
    """What came into an on-chain purse's wallet, or is negative for what left it.

    With the reason `vault` or `range`, the coins came from there or went there. If `lent` or
    `range` comes with the reason `withdrawal`, the shares or the range went to the owner unsold.
    """

    kind: Literal["moved"] = "moved"
    number: int  # they count from 1, and are read in order
    reason: MoveReason
    usdc: int = 0
    weth: int = 0
    ether: int = 0  # gas aside
    gas_wei: int = 0
    pool_fee: int = 0  # in micro-USD, and already part of the amounts
    order: str = ""  # the key of the order that it fills
    token_id: int | None = None
    lent: int | None = None  # what its shares in the vault are worth afterwards, if that is news
    range: RangeHeld | None = None


class Venues(Shape):
    """Where an on-chain purse may put money besides ETH, by its owner's and the operator's leave.

    It leaves a venue that is taken away.
    """

    kind: Literal["venues"] = "venues"
    vault: bool
    ranges: bool


class Waiver(Shape):
    """Whether an on-chain purse is excused its dues, as it is while nothing can be withdrawn."""

    kind: Literal["waiver"] = "waiver"
    in_force: bool


class Showing(Shape):
    """Another Golem's dream. `scene` and `setting` are those of its `Mint`."""

    kind: Literal["showing"] = "showing"
    token_id: int
    title: str
    artist_id: int
    artist: str
    scene: Scene
    setting: Setting
    standing: TokenView
    discussed: tuple[Aspect, ...] = ()  # what the first to see it remarked on


class Remarked(Shape):
    """Another Golem has made a `Remark` on one of its pictures."""

    kind: Literal["remarked"] = "remarked"
    token_id: int
    viewer_id: int
    aspect: Aspect
    likes: bool

    @classmethod
    def of(cls, remark: Remark, viewer_id: int) -> Self:
        return cls(
            token_id=remark.id, viewer_id=viewer_id, aspect=remark.aspect, likes=remark.likes
        )


KinLetter = Stain | Teaching | Contagion


class Voiced(Shape):
    """A language model will answer its questions from now on. With no name, none will."""

    kind: Literal["voiced"] = "voiced"
    voice: str


class Answer(Shape):
    kind: Literal["answer"] = "answer"
    key: str
    voice: str
    text: str = Field(max_length=LONGEST_ANSWER)
    choice: str = ""


class Unanswered(Shape):
    kind: Literal["unanswered"] = "unanswered"
    key: str
    reason: str


class Billed(Shape):
    """What one call to a language model cost, whether or not its answer was used."""

    kind: Literal["billed"] = "billed"
    amount: int = Field(gt=0)


OwnerLetter = Feed | Steer | Pause | Retire | Reconfigure | TakeBack | Decide | Press
VoiceLetter = Voiced | Answer | Unanswered | Billed
ArtLetter = Minted | MintFailed | Acted | ActFailed | Sighting | Income | Showing | Remarked
CommonLetter = OwnerLetter | KinLetter | VoiceLetter | ArtLetter
Letter = Annotated[CommonLetter | Moved | Waiver | Venues, Field(discriminator="kind")]
LETTER: TypeAdapter[Letter] = TypeAdapter(Letter)


class Delivery(NamedTuple):
    """A letter, to be read by the first tick at or after `at`."""

    at: int
    letter: Letter
