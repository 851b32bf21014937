"""The part of the state that is about character. Nothing that a Golem does depends on it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from apps.golems.mind.protocol.character import Bend, Motif, Traits
from apps.golems.mind.protocol.terms import DAY

# What a happening means to it. Its manner, its dreams and its motifs answer to this.
Tone = Literal[
    "fall",
    "rise",
    "quiet",
    "loss",
    "gain",
    "missed",
    "dodged",
    "wrong",
    "right",
    "guess",
    "made",
    "sold",
    "seen",
    "grief",
    "kin",
    "care",
    "orders",
    "weak",
    "older",
]


class Happening(NamedTuple):
    """Something worth telling. `kind` is a key of `phrases.facts.KINDS`."""

    kind: str
    age: int
    size: float  # to compare it with others of its kind
    surprise: float  # about 1 for the ordinary, and 3 for the extraordinary
    details: dict[str, str]  # its figures and titles, as they are written
    sibling_id: int | None = None
    is_record: bool = False  # the greatest of its kind in the whole life so far

    @property
    def day(self) -> int:
        return self.age // DAY + 1


@dataclass(slots=True)
class HeldMotif:
    source: Happening  # the greatest that it has stood for
    first_day: int
    told_age: int
    dreams: int
    has_grown: bool = False
    has_faded: bool = False


@dataclass(slots=True)
class CharacterState:
    traits: Traits | None = None  # until they differ from its seed's
    inherited: list[str] = field(default_factory=list)  # names of traits
    heirloom: Motif | None = None  # its parent's
    bends: list[Bend] = field(default_factory=list)
    bent: dict[str, list[int]] = field(default_factory=dict)  # the days, by kind
    turning_point: tuple[float, Happening, str] | None = None  # its depth, cause and change
    motifs: dict[Tone, HeldMotif] = field(default_factory=dict)
    # One born before there was character has noticed only part of its life.
    from_birth: bool = False
    # Of each kind, the greatest happening: that awaits a dream, of today, and of its life.
    undreamed: dict[str, Happening] = field(default_factory=dict)
    today: dict[str, Happening] = field(default_factory=dict)
    greatest: dict[str, Happening] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)  # by kind
    told: dict[str, int] = field(default_factory=dict)  # the hour of its life, by tone or aside
    said: dict[int, int] = field(default_factory=dict)  # the day, by phrase, the oldest first
    quiet_hours: int = 0  # in a row
    prices: tuple[float, float, float] | None = None  # at birth, and the least and most on the hour
    dawn_price: float = 0.0
    last_episode: int | None = None  # that it has looked over
    birthdays: int = 0  # the last whole day of age that it noted
    last_dreamed: str = ""  # what its last dream was about, as a clause
    day_scores: list[float] = field(default_factory=list)  # each day's accuracy, for a month
    phase_rank: int | None = None  # when it last looked
    lessons_from: dict[int, int] = field(default_factory=dict)  # how many, by sibling
