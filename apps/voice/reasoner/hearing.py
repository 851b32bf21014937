"""From what was typed to the topic that answers it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from apps.voice.reasoner import topics, wording

Glossary = Mapping[str, tuple[str, str]]  # by key: a term, and what it means

_LEAST_WEIGHT = 1.5
_RESPELLED_SHARE = 0.9  # a word that it had to correct is weaker evidence
_TERM_WEIGHT = 4.5
_DEFINING = re.compile(
    r"(?:what (?:is|are|does|do)|explain|define|meaning of|what do you mean by)"
    r" (?:an? |the )?(.+?)s?(?: mean| stand for| exactly)?"
)


@dataclass(frozen=True)
class Question:
    topic: str
    text: str  # plain, and respelled if that is how it was understood
    term: tuple[str, str] | None = None

    def has(self, signs: str) -> bool:
        return _compiled(signs).search(self.text) is not None

    def first_of(self, choices: Mapping[str, str]) -> str | None:
        return next((name for name, signs in choices.items() if self.has(signs)), None)

    def number_after(self, nouns: str) -> int | None:
        found = re.search(rf"\b(?:{nouns}) (?:number |no )?(\d{{1,9}})\b", self.text)
        return int(found[1]) if found else None


def understand(said: str, glossary: Glossary, name: str = "") -> Question:
    """`name` is the Golem's, which people put before or after a question."""
    typed = wording.plain(said)
    if called := wording.plain(name):
        typed = typed.removeprefix(f"{called} ").removesuffix(f" {called}")
    corrected = wording.respelled(typed, _vocabulary())
    readings = [
        (share * weight, Question(topic, text))
        for text, share in ((typed, 1.0), (corrected, _RESPELLED_SHARE))
        for topic, weight in _weights(text).items()
    ]
    if term := _term_in(typed, glossary):
        readings.append((_TERM_WEIGHT, Question("term", typed, term)))
    weight, question = max(readings, key=lambda reading: reading[0])
    return question if weight >= _LEAST_WEIGHT else Question("unknown", typed)


def _weights(text: str) -> dict[str, float]:
    return {
        topic: max(
            (weight for sign, weight in signs.items() if _compiled(sign).search(text)), default=0
        )
        for topic, signs in topics.SIGNS.items()
    }


def _term_in(text: str, glossary: Glossary) -> tuple[str, str] | None:
    if asked := _DEFINING.fullmatch(text):
        for key, (title, meaning) in glossary.items():
            if asked[1] in (
                wording.plain(name).removesuffix("s") for name in (key, *title.split(","))
            ):
                return title, meaning
    return None


@cache
def _compiled(signs: str) -> re.Pattern[str]:
    skipping = re.sub(" ?~", r" (?:\\S+ ){0,4}", signs)
    return re.compile(rf"(?<!\S)(?:{skipping})(?!\S)")


@cache
def _vocabulary() -> frozenset[str]:
    written = " ".join(sign for signs in topics.SIGNS.values() for sign in signs)
    found = re.findall(r"(?<!\\)[a-z]+\??", written)
    # "costs?" stands for two words.
    return frozenset(
        form for word in found for form in (word.rstrip("?"), re.sub(r".\?", "", word))
    )
