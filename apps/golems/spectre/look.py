"""What a Spectre has been dealt and has earned, which its seed alone does not give."""

import hashlib
from bisect import bisect_right
from typing import Literal, NamedTuple, get_args

from apps.golems.mind.protocol.terms import DAY

Age = Literal["newborn", "young", "mature", "elder", "ancient"]
Rarity = Literal["common", "uncommon", "rare", "epic", "legendary"]
MarkKind = Literal[
    "birthmark",
    "own_iris",
    "ghost",
    "parents_iris",
    "marking",
    "regalia",
    "iris",
    "scar",
    "radiance",
    "seam",
    "adornment",
]

AGES: tuple[Age, ...] = get_args(Age)
RARITIES: tuple[Rarity, ...] = get_args(Rarity)
MARK_KINDS: tuple[MarkKind, ...] = get_args(MarkKind)

FIRST_DAYS: dict[Age, int] = dict(zip(AGES, (0, 1, 4, 14, 28), strict=True))
HIGHEST_REPUTATION = 5
GHOST_TICKS = 500
GHOST_STEPS = 5


class Worn(NamedTuple):
    """A mark, as far as drawing goes. Its `pattern` seeds its shape."""

    kind: MarkKind
    pattern: int


class Look(NamedTuple):
    """The default is the plain Spectre, which tokens minted without a look were drawn as."""

    age: Age = "mature"
    rarity: Rarity = "common"
    reputation: int = 1
    resident: bool = False
    ghost: int = 0  # how many steps of an heir's ghost marking are yet to fade
    marks: tuple[Worn, ...] = ()  # oldest first


PLAIN = Look()


def age_at(seconds_lived: int) -> Age:
    return AGES[bisect_right(list(FIRST_DAYS.values()), seconds_lived / DAY) - 1]


def ghost_at(tick: int) -> int:
    return max(0, GHOST_STEPS - tick * GHOST_STEPS // GHOST_TICKS)


def pattern_of(seed: int, key: str) -> int:
    """Hashed, since a pattern is public and the seed is not."""
    return int.from_bytes(hashlib.sha256(f"mark {seed} {key}".encode()).digest()[:4]) >> 1
