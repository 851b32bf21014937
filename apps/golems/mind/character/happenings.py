"""Keeping what happened, and choosing what is most worth telling."""

from collections.abc import Iterable

from apps.golems.mind.character import bending
from apps.golems.mind.character.character_state import Happening
from apps.golems.mind.character.phrases.facts import KINDS, RECORDS
from apps.golems.mind.character.traits import traits_of
from apps.golems.mind.protocol.character import Fear, Topic
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.mind.state import State

NEEDS_NO_COMMENT = 1.8  # a surprise that is worth telling with nothing to add

_FRESH_SECONDS = 18 * HOUR
_LEAST_FOR_A_RECORD = 3  # of a kind, before the greatest is worth calling so
_TONE_REST_HOURS = 48
_UNMISSABLE = 3.0  # a surprise that is told, whatever it has just told
_FEARED: dict[Fear, tuple[str, ...]] = {
    "falls": ("fall",),
    "poverty": ("loss",),
    "error": ("wrong",),
    "quiet": ("quiet",),
    "oblivion": ("sold", "kin"),
    "death": ("grief", "weak"),
}


def note(
    state: State,
    kind: str,
    surprise: float,
    size: float = 0.0,
    sibling_id: int | None = None,
    /,
    **details: str,
) -> None:
    """`size` compares it with others of its kind, and `details` are the slots of its phrases."""
    character = state.character
    seen = character.counts[kind] = character.counts.get(kind, 0) + 1
    greatest = character.greatest.get(kind)
    is_greatest = greatest is None or size > greatest.size
    is_seasoned = character.from_birth and state.age > DAY and seen >= _LEAST_FOR_A_RECORD
    is_record = is_greatest and is_seasoned and kind in RECORDS
    happening = Happening(
        kind,
        state.age,
        round(size, 5),
        round(min(surprise, 6) + is_record, 2),
        {name: text for name, text in details.items() if text},
        sibling_id,
        is_record,
    )
    if is_greatest:
        character.greatest[kind] = happening
    for kept in (character.undreamed, character.today):
        rival = kept.get(kind)
        if not rival or size >= rival.size or state.age - rival.age > DAY:
            kept[kind] = happening
    bending.bend(state, happening)


def undreamed(state: State) -> list[Happening]:
    character = state.character
    character.undreamed = {
        kind: each
        for kind, each in character.undreamed.items()
        if state.age - each.age < _FRESH_SECONDS
    }
    return list(character.undreamed.values())


def concern(state: State, topic: Topic | None) -> float:
    """How much it cares for a topic, or with None for its owner. 1 is the ordinary."""
    traits = traits_of(state)
    if topic is None:
        return 1 + 2 * traits.warmth
    return {traits.notices: 2.0, traits.leaves_out: 0.0}.get(topic, 1.0)


def interest(state: State, happening: Happening) -> float:
    """Its surprise, raised by its rarity in this life and by the Golem's own concerns."""
    kind = KINDS[happening.kind]
    rarity = 1 + 1.5 / state.character.counts.get(happening.kind, 1)
    feared = 1.5 if kind.tone in _FEARED[traits_of(state).fears] else 1.0
    return happening.surprise * rarity * feared * concern(state, kind.topic)


def most_telling(state: State, among: Iterable[Happening]) -> list[Happening]:
    """Each on a topic of its own. What it has just written about counts for less."""

    def worth(happening: Happening) -> float:
        if happening.is_record or happening.surprise >= _UNMISSABLE:
            return 1.5 * interest(state, happening)
        rested = hours_since(state, KINDS[happening.kind].tone) / _TONE_REST_HOURS
        return interest(state, happening) * min(1.0, 0.1 + rested)

    by_topic: dict[Topic | None, Happening] = {}
    for happening in sorted(among, key=worth, reverse=True):
        if worth(happening):
            by_topic.setdefault(KINDS[happening.kind].topic, happening)
    return list(by_topic.values())


def hours_since(state: State, subject: str) -> float:
    """Since it last wrote about `subject`."""
    return state.age // HOUR - state.character.told.get(subject, -float("inf"))


def mark_told(state: State, subject: str) -> None:
    state.character.told[subject] = state.age // HOUR


def sibling_in(told: Iterable[Happening]) -> int | None:
    return next((each.sibling_id for each in told if each.sibling_id), None)
