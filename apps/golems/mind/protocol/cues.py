"""The conditions that a Golem can notice, and the claims that it can make about them."""

from collections.abc import Iterable
from typing import NamedTuple

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import Claim, Effect, EntryType


class Cue(NamedTuple):
    name: str  # a noun, for titles and graphs
    clause: str  # completes "when ..."


CUES: dict[str, Cue] = {
    "rally": Cue("a rally", "ETH has just jumped"),
    "slide": Cue("a slide", "ETH has just dropped"),
    "climb": Cue("a long climb", "the price has climbed for hours"),
    "sag": Cue("a long sag", "the price has sagged for hours"),
    "high": Cue("the day's high", "it is near the day's high"),
    "low": Cue("the day's low", "it is near the day's low"),
    "storm": Cue("rough water", "the swings are wide"),
    "lull": Cue("a lull", "the swings have died down"),
    "crowd": Cue("heavy volume", "volume is heavy"),
    "desert": Cue("thin volume", "volume is thin"),
    "asia": Cue("the Asian session", "Asia is trading"),
    "europe": Cue("the European session", "Europe is trading"),
    "america": Cue("the American session", "America is trading"),
    "weekend": Cue("the weekend", "the weekend has come"),
}

CALENDAR = ("asia", "europe", "america", "weekend")

# Each effect and its opposite are even odds in a market with no memory, whatever the cue.
OPPOSITE: dict[Effect, Effect] = {
    "rise": "fall",
    "fall": "rise",
    "wilder": "calmer",
    "calmer": "wilder",
}
EFFECT_NOUNS: dict[Effect, str] = {
    "rise": "a rise",
    "fall": "a fall",
    "wilder": "a wild hour",
    "calmer": "a quiet hour",
}


def in_order(cues: Iterable[str]) -> tuple[str, ...]:
    """`cues` in the one order that lets two claims be compared."""
    wanted = set(cues)
    return tuple(key for key in CUES if key in wanted)


def applies(claim: Claim, cues: tuple[str, ...]) -> bool:
    # A claim has one cue or two, and this is asked of every claim, every quarter hour.
    return claim.cues[0] in cues and claim.cues[-1] in cues


def named(cues: tuple[str, ...]) -> str:
    return words.listed([CUES[cue].name for cue in cues])


def condition(cues: tuple[str, ...]) -> str:
    return "when " + words.listed([CUES[cue].clause for cue in cues])


def title(claim: Claim) -> str:
    later = f" within {claim.hours} hours" if claim.hours > 1 else ""
    return f"{words.capital(named(claim.cues))}, then {EFFECT_NOUNS[claim.effect]}{later}"


def traced(claim: Claim) -> str:
    """The claim as a line of the causal graph."""
    return f"from {named(claim.cues)} to {EFFECT_NOUNS[claim.effect]}"


def stated(claim: Claim) -> str:
    """The claim as a clause, with neither capital nor full stop."""
    later = "an hour later" if claim.hours == 1 else f"{claim.hours} hours later"
    outcome = {
        "rise": f"ETH is higher {later}",
        "fall": f"ETH is lower {later}",
        "wilder": "the next hour is wilder than usual",
        "calmer": "the next hour is quieter than usual",
    }[claim.effect]
    return f"{condition(claim.cues)}, {outcome}"


def entry_title(kind: EntryType, claim: Claim) -> str:
    return f"Beware {named(claim.cues)}" if kind == "warning" else title(claim)
