"""How far a Grimoire entry is trusted as it ages, and when two entries say the same."""

from math import exp2

from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import DAY, EntryType

LEAST_TESTS = 5  # before an entry counts as validated or contradicted
# Of its own tests alone, so that an author's confidence cannot buy a good verdict.
VALIDATED_SHARE = 0.65
CONTRADICTED_SHARE = 0.5
LEAST_CONFIDENCE = 0.05
MOST_CONFIDENCE = 0.95
INVALIDATED = 0.1  # under this, a belief is as good as refuted
HALF_LIFE_DAYS: dict[EntryType, int] = {
    "insight": 7,
    "heuristic": 14,
    "warning": 30,
    "causal_link": 14,
    "strategy_fragment": 7,
}


def effective_confidence(entry: Entry, age_seconds: int) -> float | None:
    """An entry's confidence after fading since it was last tested. Records have none."""
    return None if entry.confidence is None else trust_in(entry, age_seconds)


def half_life(entry: Entry) -> float:
    """The seconds in which a belief that goes untested loses half of its confidence."""
    seconds = HALF_LIFE_DAYS[entry.type] * DAY * entry.strength
    return 3 * seconds if "bloodstain" in entry.tags else seconds


def trust_in(entry: Entry, age: int) -> float:
    if entry.confidence is None:
        return 0.0
    fading = exp2(min(0, entry.tested_age - age) / half_life(entry))
    return max(LEAST_CONFIDENCE, entry.confidence * fading)


def likeness(one: Entry, other: Entry) -> float:
    if not (
        one.claim and other.claim and one.type == other.type and one.claim[1:] == other.claim[1:]
    ):
        return 0.0
    ours, theirs = set(one.claim.cues), set(other.claim.cues)
    if ours == theirs:
        return 1.0
    # One only narrows the other. They are the same lesson if learned in a similar market.
    return (
        0.85 + 0.15 * one.situation.similarity(other.situation)
        if ours < theirs or theirs < ours
        else 0.0
    )
