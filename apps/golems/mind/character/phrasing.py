"""Filling templates, so that a Golem does not repeat itself."""

import re
from collections.abc import Sequence
from zlib import crc32

from apps.golems.mind.character.character_state import Happening
from apps.golems.mind.character.phrases.facts import FEELING, KINDS, RECORDS
from apps.golems.mind.character.phrases.manners import REACTIONS
from apps.golems.mind.character.phrases.places import SCENERY
from apps.golems.mind.character.traits import traits_of
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DAY, Emotion
from apps.golems.mind.state import State

_SLOT = re.compile(r"\{(\w+)\}")
_REST_DAYS = 6  # before it makes the same remark again


def fill(template: str, slots: dict[str, str]) -> str:
    def value(slot: re.Match[str]) -> str:
        text = slots[slot[1].lower()]
        return words.capital(text) if slot[1][0].isupper() else text

    return _SLOT.sub(value, template)


def feelings(then: Emotion | None, now: Emotion) -> dict[str, str]:
    """Two emotions as slots: the nouns `then` and `now`, and the adjectives `felt` and `feel`."""
    return {
        "then": then or "",
        "now": now,
        "felt": FEELING[then] if then else "",
        "feel": FEELING[now],
    }


def plainly(happening: Happening, owner: str) -> str:
    """Its plainest clause."""
    return fill(KINDS[happening.kind].clauses[0], happening.details | {"owner": owner})


class Writer:
    """Writes one text. `owner` is what that text calls the Golem's owner."""

    def __init__(self, state: State, owner: str = "my owner") -> None:
        self.state, self.traits, self.day = state, traits_of(state), state.age // DAY
        self.scenery = SCENERY[self.traits.place]
        self.slots = {
            "owner": owner,
            "beast": self.traits.animal,
            "animal": f"the {self.traits.animal}",
            "spot": state.voice.pick(self.scenery.spots),
        }
        said = state.character.said
        for key in [key for key, day in said.items() if self.day - day > _REST_DAYS]:
            del said[key]

    def say(self, templates: Sequence[str], **slots: str) -> str:
        """The one that it has gone longest without, of those whose slots it can fill."""
        said, known = self.state.character.said, self.slots | slots
        usable = {
            _key(template): template
            for template in templates
            if all(known.get(slot.lower()) for slot in _SLOT.findall(template))
        }
        if not usable:
            return ""
        rested = [key for key in usable if key not in said]
        key = self.state.voice.pick(rested) if rested else next(k for k in said if k in usable)
        said.pop(key, None)
        said[key] = self.day
        return fill(usable[key], known)

    def has_rested(self, templates: Sequence[str]) -> bool:
        return any(_key(each) not in self.state.character.said for each in templates)

    def remark(self, templates: Sequence[str], **slots: str) -> str:
        """As `say`, for what would pall: it says nothing if it has said them all lately."""
        said = self.state.character.said
        return self.say([each for each in templates if _key(each) not in said], **slots)

    def clauses(self, happening: Happening) -> dict[str, str]:
        """What happened, as the slots `brief` and `fact`."""
        kind, details = KINDS[happening.kind], happening.details
        brief = self.say(kind.clauses, **details)
        if happening.is_record:
            brief += self.say(RECORDS[happening.kind])
            return {"brief": brief, "fact": brief}
        return {"brief": brief, "fact": brief + self.say(kind.endings, **details)}

    def has_reaction_to(self, happening: Happening) -> bool:
        return self.has_rested(self._reactions(happening))

    def in_its_manner(self, happening: Happening) -> str:
        """What happened and how it takes that. Empty if it has nothing new to say."""
        if not self.has_reaction_to(happening):
            return ""
        return self.remark(self._reactions(happening), **self.clauses(happening))

    def _reactions(self, happening: Happening) -> tuple[str, ...]:
        return REACTIONS[self.traits.manner][KINDS[happening.kind].tone]

    def flatly(self, happening: Happening) -> str:
        return f"{words.capital(self.clauses(happening)['fact'])}."


def _key(template: str) -> int:
    """Short, to keep the state small. Two that collide only rest together."""
    return crc32(template.encode()) % 100_000
