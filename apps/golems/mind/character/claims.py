"""A claim and its record, in words that a newcomer can follow."""

from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.gauges import GAUGES, thresholds
from apps.golems.mind.protocol.terms import Claim

_BEYOND_FORECAST = {"wilder": "an unexpected storm", "calmer": "an unexpected calm"}
# What a gauge measures, by the named cue that its low readings are most like.
_GAUGES = {
    "slide": "the latest move",
    "sag": "the drift of recent hours",
    "low": "how high the price stands",
    "high": "how high the price stands",
    "lull": "the size of the swings",
    "desert": "the amount of trading",
}


def is_plain(claim: Claim) -> bool:
    """A coined cue can be told only in an indicator's terms."""
    return all(cue in cues.CUES for cue in claim.cues)


def stated(claim: Claim) -> str:
    """Of a coined cue, it says only what that measures."""
    for cue in claim.cues:
        if cue not in cues.CUES:
            measure = _GAUGES[GAUGES[thresholds()[cue].place].nearest[0]]
            return f"{measure} can foretell {_effect(claim)}"
    if len(claim.cues) == 1:
        return f"{cues.named(claim.cues)} brings {_effect(claim)}"
    first, second = (cues.named((cue,)) for cue in claim.cues)
    joint = "during" if claim.cues[1] in cues.CALENDAR else "with"
    return f"{first} {joint} {second} brings {_effect(claim)}"


def score(passed: int, tests: int) -> str:
    """Follows "passed"."""
    if tests == 1:
        return "its one test" if passed else "no test"
    return f"all {tests} tests" if passed == tests else f"{passed or 'none'} of {tests} tests"


def _effect(claim: Claim) -> str:
    if claim.beyond_forecast:
        return _BEYOND_FORECAST[claim.effect]
    return cues.EFFECT_NOUNS[claim.effect]
