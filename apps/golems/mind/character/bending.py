"""How what a Golem lives through changes its traits."""

from typing import Any, NamedTuple
from zlib import crc32

from apps.golems.mind.character.character_state import Happening
from apps.golems.mind.character.phrasing import plainly
from apps.golems.mind.character.traits import traits_of
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.character import FEARS, JOKES, TOPICS, Bend, Traits
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.terms import clamp
from apps.golems.mind.state import State

MOST_BENDS = 16

_MOST_OF_A_KIND = 2
_DAYS_APART = 7
# Golems live through the same market, so only some may be marked by the same thing.
_SUSCEPTIBLE = 0.35


class Pressure(NamedTuple):
    least_surprise: float
    dial: str
    by: float
    trait: str = ""  # that it may also change, and to what
    to: str = ""


_PRESSURES = {
    "fall": Pressure(3.5, "nerve", -0.12, "fears", "falls"),
    "quiet": Pressure(2.5, "nerve", -0.05, "fears", "quiet"),
    "lost": Pressure(2.5, "nerve", -0.1, "fears", "poverty"),
    "won": Pressure(2.5, "nerve", 0.1, "notices", "money"),
    "proved": Pressure(0, "nerve", 0.12, "notices", "ideas"),
    "refuted": Pressure(1.6, "humour", 0.08, "jokes_about", "predictions"),
    "burned": Pressure(0, "humour", -0.08, "fears", "error"),
    "sold": Pressure(0, "humour", 0.08, "notices", "art"),
    "bereaved": Pressure(0, "humour", -0.15, "fears", "death"),
    "weakened": Pressure(2.0, "nerve", -0.1, "notices", "age"),
    "recovered": Pressure(2.0, "humour", 0.1),
    "fed": Pressure(0, "warmth", 0.15),
    "taught": Pressure(0, "warmth", 0.08),
    "spared": Pressure(0, "warmth", 0.12),
    "refused": Pressure(0, "warmth", -0.1),
    "woken": Pressure(0, "warmth", -0.05),
}
# Each dial's change, down and then up.
_TURNS = {
    "nerve": ("I lost some of my nerve", "I found some nerve"),
    "humour": ("I found less to laugh at", "I learned to take things more lightly"),
    "warmth": ("I kept more to myself", "I grew fonder of you"),
}


def bend(state: State, happening: Happening) -> None:
    character, pressure = state.character, _PRESSURES.get(happening.kind)
    if not pressure or happening.surprise < pressure.least_surprise:
        return
    days = character.bent.setdefault(happening.kind, [])
    if len(days) >= _MOST_OF_A_KIND or (days and happening.day - days[-1] < _DAYS_APART):
        return
    days.append(happening.day)
    traits = traits_of(state)
    changes: dict[str, Any] = {
        pressure.dial: round(clamp(getattr(traits, pressure.dial) + pressure.by), 2)
    }
    change, depth = _TURNS[pressure.dial][pressure.by > 0], happening.surprise
    if _is_marked(state, traits, happening.kind, pressure):
        changes[pressure.trait] = pressure.to
        character.inherited = [name for name in character.inherited if name != pressure.trait]
        change, depth = _new_trait(traits.model_copy(update=changes), pressure.trait), depth + 3
    character.traits = traits.model_copy(update=changes)
    cause = f"{words.capital(plainly(happening, 'you'))}."
    made = Bend(day=happening.day, cause=cause, change=f"{change}.")
    character.bends = [*character.bends[1 - MOST_BENDS :], made]
    if not character.turning_point or depth > character.turning_point[0]:
        character.turning_point = (depth, happening, change)


def _is_marked(state: State, traits: Traits, kind: str, pressure: Pressure) -> bool:
    if not pressure.trait or pressure.to in (getattr(traits, pressure.trait), traits.leaves_out):
        return False
    is_first = len(state.character.bent[kind]) == 1
    return is_first and Dice.seeded(state.song.seed, crc32(kind.encode())).roll() < _SUSCEPTIBLE


def _new_trait(traits: Traits, name: str) -> str:
    told = {
        "fears": f"I began to fear {FEARS[traits.fears]}",
        "notices": f"I began to dwell on {TOPICS[traits.notices]}",
        "jokes_about": f"I began to joke about {JOKES[traits.jokes_about]}",
    }[name]
    return told.replace(" its ", " my ")
