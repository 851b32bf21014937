"""The conditions that a Golem can notice, and the claims that it can make about them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from apps.golems.mind.perception.senses import Senses
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DAY, HOUR, Claim, Effect


class Cue(NamedTuple):
    name: str  # a noun, for titles and graphs
    clause: str  # completes "when ..."
    holds: Callable[[Senses, int], bool]


def _in_the_days_range(senses: Senses) -> float:
    low, high = min(senses.quarters), max(senses.quarters)
    return (senses.level - low) / (high - low) if high > low else 0.5


def _session(first_hour: int) -> Callable[[Senses, int], bool]:
    return lambda _, at: first_hour <= at % DAY // HOUR < first_hour + 8


CUES: dict[str, Cue] = {
    "rally": Cue("a rally", "ETH has just jumped", lambda s, _: s.stretch(4) > 0.8),
    "slide": Cue("a slide", "ETH has just dropped", lambda s, _: s.stretch(4) < -0.8),
    "climb": Cue(
        "a long climb", "the price has climbed for hours", lambda s, _: s.stretch(16) > 0.7
    ),
    "sag": Cue("a long sag", "the price has sagged for hours", lambda s, _: s.stretch(16) < -0.7),
    "high": Cue(
        "the day's high", "it is near the day's high", lambda s, _: _in_the_days_range(s) > 0.85
    ),
    "low": Cue(
        "the day's low", "it is near the day's low", lambda s, _: _in_the_days_range(s) < 0.15
    ),
    "storm": Cue("rough water", "the swings are wide", lambda s, _: s.heat > 1.15),
    "lull": Cue("a lull", "the swings have died down", lambda s, _: s.heat < 0.65),
    "crowd": Cue("heavy volume", "volume is heavy", lambda s, _: s.crowding > 1.3),
    "desert": Cue("thin volume", "volume is thin", lambda s, _: s.crowding < 0.55),
    "asia": Cue("the Asian session", "Asia is trading", _session(0)),
    "europe": Cue("the European session", "Europe is trading", _session(8)),
    "america": Cue("the American session", "America is trading", _session(16)),
    # 1 January 1970 was a Thursday.
    "weekend": Cue("the weekend", "the weekend has come", lambda _, at: at // DAY % 7 in (2, 3)),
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


def notice(senses: Senses, at: int) -> tuple[str, ...]:
    return tuple(key for key, cue in CUES.items() if cue.holds(senses, at))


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


@dataclass(slots=True)
class Trial:
    """One test of a claim. Its bar is fixed at the start, and only later prices decide it."""

    due: int
    began: int
    level: float
    total_variance: float
    usual_volatility: float

    @classmethod
    def begin(cls, senses: Senses, hours: int = 1) -> "Trial":
        return cls(
            senses.clock + hours * HOUR,
            senses.clock,
            senses.level,
            senses.total_variance,
            senses.usual_volatility,
        )

    def effects(self, senses: Senses) -> tuple[Effect, ...]:
        """What followed. A dead heat is neither effect."""
        move = senses.level - self.level
        swell = senses.volatility_since(self.began, self.total_variance) / self.usual_volatility
        direction: tuple[Effect, ...] = (
            () if abs(move) < 1e-9 else ("rise" if move > 0 else "fall",)
        )
        weather: tuple[Effect, ...] = (
            () if abs(swell - 1) < 1e-3 else ("wilder" if swell > 1 else "calmer",)
        )
        return direction + weather

    def verdict(self, senses: Senses, effect: Effect) -> bool | None:
        effects = self.effects(senses)
        return True if effect in effects else False if OPPOSITE[effect] in effects else None
