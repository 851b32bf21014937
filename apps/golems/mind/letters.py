"""Everything that reaches a Golem from outside, other than prices."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from apps.golems.mind.config import Config
from apps.golems.mind.legacy import Bloodstain
from apps.golems.mind.terms import DOLLAR, Shape, SteerChoice

STEER_CHOICES: dict[SteerChoice, str] = {
    "steady": "Drop any steer and follow its own judgement.",
    "careful": "Halve its stakes for a day.",
    "bold": "Raise its stakes by half for a day, within its limits.",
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


class Reconfigure(Shape):
    kind: Literal["reconfigure"] = "reconfigure"
    config: Config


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


class Minted(Shape):
    kind: Literal["minted"] = "minted"
    key: str
    token_id: int
    cost: int = Field(0, ge=0)  # gas, to be charged to the purse


class MintFailed(Shape):
    kind: Literal["mint_failed"] = "mint_failed"
    key: str
    reason: str


Letter = Annotated[
    Feed | Steer | Pause | Retire | Reconfigure | Decide | Press | Stain | Minted | MintFailed,
    Field(discriminator="kind"),
]
LETTER: TypeAdapter[Letter] = TypeAdapter(Letter)


class Delivery(NamedTuple):
    """A letter, to be read by the first tick at or after `at`."""

    at: int
    letter: Letter
