"""The sentences that sum up a dead Golem's life."""

from bisect import bisect_right

from apps.golems.mind.protocol.events.life import Died
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.terms import Arc

ARCS: dict[Arc, str] = {
    "redemptive": "It began with losses, recovered, and died ahead.",
    "tragic": "It declined, and died below where it began.",
    "progressive": "It improved steadily, and kept its gains.",
    "cyclical": "It rose and fell, again and again.",
    "brief": "It died before its trading could make a pattern.",
}

_BUCKET_EDGES = (-0.1, -0.02, 0.02, 0.1)
_BUCKETS = (
    "Lost over 10%",
    "Lost 2 to 10%",
    "Within 2% of even",
    "Made 2 to 10%",
    "Made over 10%",
)


def bucket_of(trading_return: float) -> str:
    """All that a stranger learns of how its trading went."""
    return _BUCKETS[bisect_right(_BUCKET_EDGES, trading_return)]


def obituary(testament: Testament) -> str:
    """From public facts alone."""
    facts = testament.model_dump(include={"cause", "arc", "age_seconds"})
    return Died(**facts, last_words="").sentence()


def epitaph(testament: Testament, *, in_its_words: bool) -> str:
    """In its words, that is the last sentence that it said."""
    if not in_its_words:
        return obituary(testament)
    return testament.last_words.splitlines()[-1].rpartition(". ")[2]
