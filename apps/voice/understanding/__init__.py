"""From what was typed to the topic that answers it.

The topic is learned from `phrasebook.toml`, by a question's words, their order and their letters,
the ideas that `thesaurus.txt` finds in them, and the first of `topics.SIGNS` that it shows.
Nothing is downloaded.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement, islice, pairwise

from apps.voice.understanding import topics, wording
from apps.voice.understanding.classifier import Classifier, Features

Glossary = Mapping[str, tuple[str, str]]  # by key: a term, and what it means

# By a topic's score it answers, says what it took the question for, or only suggests a question.
_SURE, _LIKELY, _POSSIBLE = 0.45, 0.25, 0.15
_STEM = 5
_DEFINING = re.compile(
    r"(?:what (?:is|are|does|do)|explain|define|meaning of|what do you mean by)"
    r" (?:an? |the )?(.+?)s?(?: mean| stand for| exactly)?"
)


@dataclass(frozen=True)
class Question:
    topic: str
    text: str  # plain, and respelled
    term: tuple[str, str] | None = None
    perhaps: str = ""  # where it is unsure: the question that it thinks was meant
    typed: str = ""  # plain, but not respelled, which would turn "ten" into "then"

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
    if term := _term_in(typed, glossary):
        return Question("term", typed, term)
    if not typed or _compiled(topics.BEYOND_IT).search(typed):
        return Question("unknown", typed)
    text = wording.respelled(typed, _vocabulary())
    topic, score = _classifier().best(_features(text))
    first = phrasebook()[topic][0]
    doubtful = (
        _POSSIBLE <= score < _SURE and first.endswith("?") and topic not in ("why", "unknown")
    )
    perhaps = wording.sentence(first) if doubtful else ""
    return Question(topic if score >= _LIKELY else "unknown", text, perhaps=perhaps, typed=typed)


@cache
def phrasebook() -> dict[str, list[str]]:
    return tomllib.loads(_read("phrasebook.toml"))


def _features(text: str) -> Features:
    """The shares were chosen by cross-validation on the phrasebook."""
    words = re.sub(r"(?<!\S)\d\S*", "0", text).split()
    order = ["^", *(_ideas().get(word, [word[:_STEM]])[0] for word in words), "$"]
    ideas = sorted({idea for word in words for idea in _ideas().get(word, ())})
    meetings = combinations_with_replacement(ideas, 2)
    runs = (f" {word} "[at : at + 4] for word in words for at in range(max(1, len(word) - 1)))
    signed = (topic for topic, signs in topics.SIGNS if _compiled(signs).search(text))
    return (
        (0.5, {f"word {word[:_STEM]}": 1 for word in words}),
        (0.35, {f"ideas {one} {other}": 1 + (one == other) for one, other in meetings}),
        (0.7, {f"pair {one} {other}": 1 for one, other in pairwise(order)}),
        (0.4, {f"run {run}": 1 for run in runs}),
        (0.4, {f"sign {topic}": 1 for topic in islice(signed, 1)}),
    )


@cache
def _ideas() -> dict[str, list[str]]:
    ideas: dict[str, list[str]] = {}
    for line in _read("thesaurus.txt").splitlines():
        words = [] if line.startswith("#") else line.split()
        for word in words:
            ideas.setdefault(word, []).append(words[0])
    return ideas


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


@cache
def _classifier() -> Classifier:
    return Classifier(
        [
            (_features(wording.plain(said)), topic)
            for topic, sayings in phrasebook().items()
            for said in sayings
        ]
    )


def _term_in(text: str, glossary: Glossary) -> tuple[str, str] | None:
    if asked := _DEFINING.fullmatch(text):
        for key, (title, meaning) in glossary.items():
            names = (wording.plain(name).removesuffix("s") for name in (key, *title.split(",")))
            if asked[1] in names:
                return title, meaning
    return None


@cache
def _compiled(signs: str) -> re.Pattern[str]:
    skipping = re.sub(" ?~", r" (?:\\S+ ){0,4}", signs)
    return re.compile(rf"(?<!\S)(?:{skipping})(?!\S)")


@cache
def _vocabulary() -> frozenset[str]:
    sayings = " ".join(said for each in phrasebook().values() for said in each)
    signs = " ".join(signs for _, signs in topics.SIGNS)
    return frozenset([*wording.plain(sayings).split(), *_ideas(), *re.findall(r"[a-z]{3,}", signs)])
