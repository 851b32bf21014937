"""The conditions that a Golem can notice, and the claims that it can make about them."""

from collections.abc import Iterable
from typing import NamedTuple

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.gauges import Levels, thresholds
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

PRICE_EFFECTS: tuple[Effect, ...] = ("rise", "fall", "wilder", "calmer")
# The others, and the hours over which each is tested.
VENUE_HOURS: dict[Effect, int] = {
    "range_pays": 4,
    "range_loses": 4,
    "rate_rises": 4,
    "rate_falls": 4,
}
# Each effect and its opposite are even odds in a market with no memory, whatever the cue.
OPPOSITE: dict[Effect, Effect] = {
    "rise": "fall",
    "fall": "rise",
    "wilder": "calmer",
    "calmer": "wilder",
    "range_pays": "range_loses",
    "range_loses": "range_pays",
    "rate_rises": "rate_falls",
    "rate_falls": "rate_rises",
}
EFFECT_NOUNS: dict[Effect, str] = {
    "rise": "a rise",
    "fall": "a fall",
    "wilder": "a wild hour",
    "calmer": "a quiet hour",
    "range_pays": "a range that pays",
    "range_loses": "a range that loses",
    "rate_rises": "a higher lending rate",
    "rate_falls": "a lower lending rate",
}


class Noticed:
    """The cues that held at one moment, coined ones included. Ask it with `in`."""

    __slots__ = ("_levels", "_named")

    def __init__(self, named: tuple[str, ...], levels: Levels) -> None:
        self._named, self._levels = named, levels

    def __contains__(self, cue: str) -> bool:
        return cue in self._named if cue in CUES else thresholds()[cue].holds(self._levels)


def is_cue(text: str) -> bool:
    return text in CUES or text in thresholds()


def nearest_named(cue: str) -> str:
    return cue if cue in CUES else thresholds()[cue].nearest


def in_order(cues: Iterable[str]) -> tuple[str, ...]:
    """`cues` in the one order that lets two claims be compared."""
    wanted = set(cues)
    return (*(key for key in CUES if key in wanted), *sorted(wanted - CUES.keys()))


def is_news(claim: Claim) -> bool:
    """False for one that only says what its forecast of volatility knows already."""
    return claim.beyond_forecast or claim.effect not in ("wilder", "calmer")


def discovery(cues: tuple[str, ...], effect: Effect) -> Claim:
    """A claim that could be news. One about volatility must say more than its forecast does."""
    return Claim(cues, effect, VENUE_HOURS.get(effect, 1), effect in ("wilder", "calmer"))


def applies(claim: Claim, cues: Noticed) -> bool:
    # A claim has one cue or two, and this is asked of every claim, every quarter hour.
    return claim.cues[0] in cues and claim.cues[-1] in cues


def named(cues: tuple[str, ...]) -> str:
    return words.listed([(CUES.get(cue) or thresholds()[cue]).name for cue in cues])


def condition(cues: tuple[str, ...]) -> str:
    return "when " + words.listed([(CUES.get(cue) or thresholds()[cue]).clause for cue in cues])


def title(claim: Claim) -> str:
    later = f" within {claim.hours} hours" if claim.hours > 1 else ""
    effect = f"a {claim.effect} hour than forecast" if claim.beyond_forecast else None
    return f"{words.capital(named(claim.cues))}, then {effect or EFFECT_NOUNS[claim.effect]}{later}"


def traced(claim: Claim) -> str:
    """The claim as a line of the causal graph."""
    return f"from {named(claim.cues)} to {EFFECT_NOUNS[claim.effect]}"


def stated(claim: Claim) -> str:
    """The claim as a clause, with neither capital nor full stop."""
    later = "an hour later" if claim.hours == 1 else f"{claim.hours} hours later"
    bar = "I forecast" if claim.beyond_forecast else "usual"
    outcome = {
        "rise": f"ETH is higher {later}",
        "fall": f"ETH is lower {later}",
        "wilder": f"the next hour is wilder than {bar}",
        "calmer": f"the next hour is quieter than {bar}",
        "range_pays": f"a range beats holding over the next {claim.hours} hours",
        "range_loses": f"a range loses to holding over the next {claim.hours} hours",
        "rate_rises": f"lending pays more {later}",
        "rate_falls": f"lending pays less {later}",
    }[claim.effect]
    return f"{condition(claim.cues)}, {outcome}"


def entry_title(kind: EntryType, claim: Claim) -> str:
    if kind != "warning":
        return title(claim)
    return f"Beware {'ranges amid ' * (claim.effect == 'range_loses')}{named(claim.cues)}"
