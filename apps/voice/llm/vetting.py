"""Whether a model's words may be shown as a Golem's.

These checks catch invented figures and broken speech. They cannot tell that a sentence is true.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from apps.golems.mind.protocol.letters import LONGEST_ANSWER
from apps.voice.llm import ModelError, figures

LONGEST_REPLY = 1_500

_WORD = re.compile(r"[^\W\d_]+")
_MARKDOWN = re.compile(r"^\s*(?:[-*•]|#+|\d[.)]) +|(?<! )\*+|\*+(?! )|`", re.M)
_MARKUP = re.compile(
    r"[{}\[\]|\\@]|<[^ =\d]|://|www\.|\b0x[0-9a-f]{6}|\w\w\.(?!etc\b)[a-z]{2,}\b|\.(?i:com)\b"
)
_OUT_OF_CHARACTER = re.compile(
    r"\b(?:as an ai|assistant|the user|(?:the|my|your) (?:notes|draft)|first person|json"
    r"|untrusted_text)\b",
    re.I,
)
_SENTENCES = re.compile(r".*[.!?…][”\"’')]?(?= |$)")
_ECHO = 8  # words; a run of them said twice is a model in a loop
_LEAST_WORDS = 4
_LEAST_GROUNDING = 0.4  # the share of its longer words that must come from the facts
_STEM = 5


@dataclass
class Evidence:
    """All that a model has been given to go on."""

    now: int = 0  # world time
    text: str = ""
    known: set[figures.Figure] = field(default_factory=set)

    def add(self, data: Any) -> None:
        """A text, or anything that could be JSON."""
        self.text += f" {data}"
        self.known.update(figures.in_data(data, self.now))


def whole_sentences(text: str) -> str:
    """On one line and without Markdown, up to its last whole sentence."""
    found = _SENTENCES.match(" ".join(_MARKDOWN.sub("", text).split()))
    return found[0] if found else ""


def check(text: str, evidence: Evidence) -> None:
    if len(text) > LONGEST_REPLY:
        raise ModelError("ran on too long")
    if _MARKUP.search(text) or not text.isprintable():
        raise ModelError("wrote markup or an address")
    if _OUT_OF_CHARACTER.search(text):
        raise ModelError("spoke out of character")
    if not all(figures.is_borne_out(each, evidence.known) for each in figures.in_text(text)):
        raise ModelError("made up a figure")
    spoken = text.casefold().split()
    runs = Counter(tuple(spoken[at : at + _ECHO]) for at in range(len(spoken) - _ECHO + 1))
    given = " ".join(evidence.text.casefold().split())
    if any(count > max(1, given.count(" ".join(run))) for run, count in runs.items() if count > 1):
        raise ModelError("repeated itself")


def retelling(text: str, facts: str) -> str:
    """For words that stand in place of `facts`, and may be public. They must stay close to them."""
    text, evidence = whole_sentences(text), Evidence()
    if len(text) > LONGEST_ANSWER:
        raise ModelError("ran on too long")
    evidence.add(facts)
    check(text, evidence)
    if len(_WORD.findall(text)) < _LEAST_WORDS:
        raise ModelError("finished no sentence")
    if _speaks_of_itself(facts) and not _speaks_of_itself(text):
        raise ModelError("spoke out of character")
    stems, known = _stems(text), _stems(facts)
    if not stems or len(stems & known) < _LEAST_GROUNDING * len(stems):
        raise ModelError("strayed from the facts")
    return text


def _speaks_of_itself(text: str) -> bool:
    return not {"i", "me", "my", "mine"}.isdisjoint(_WORD.findall(text.casefold()))


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in _WORD.findall(text.casefold()) if len(word) > 3}
