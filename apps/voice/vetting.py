"""Whether a model's words may be shown as a Golem's.

These checks catch invented figures and broken speech. They cannot tell that a sentence is true.
"""

import re
from collections import Counter
from decimal import Decimal

from apps.golems.mind.protocol.letters import LONGEST_ANSWER
from apps.voice.llm import ModelError

_FIGURE = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_WORD = re.compile(r"[^\W\d_]+")
_MARKUP = re.compile(r"[<>{}\[\]`#*_|\\@]|://|www\.|\w\.(?:com|net|org|io|xyz)\b")
_OUT_OF_CHARACTER = re.compile(
    r"\b(?:an ai|language model|assistant|the user|the notes|my notes say|first person|json)\b",
    re.I,
)
_SENTENCES = re.compile(r".*[.!?…][”\"’']?(?= |$)")
_ECHO = 6  # words; a run of them said twice is a model in a loop
_LEAST_WORDS = 4
_LEAST_GROUNDING = 0.4  # the share of its longer words that must come from the facts
_STEM = 5


def check_so_far(text: str, facts: str) -> None:
    """For text that is still arriving, up to the end of a word."""
    if len(text) > LONGEST_ANSWER:
        raise ModelError("ran on too long")
    if _MARKUP.search(text) or not text.isprintable():
        raise ModelError("wrote markup or an address")
    if _OUT_OF_CHARACTER.search(text):
        raise ModelError("spoke out of character")
    known = _figures(facts)
    for figure in _figures(text):
        # It may round a figure, to as many places as it shows.
        reach = Decimal(10) ** int(figure.as_tuple().exponent) / 2
        if not any(abs(figure - fact) <= reach for fact in known):
            raise ModelError("made up a figure")
    spoken = text.casefold().split()
    runs = Counter(tuple(spoken[at : at + _ECHO]) for at in range(len(spoken) - _ECHO + 1))
    given = " ".join(facts.casefold().split())
    if any(count > max(1, given.count(" ".join(run))) for run, count in runs.items()):
        raise ModelError("repeated itself")


def vetted(text: str, facts: str) -> str:
    """`text` on one line, up to its last whole sentence."""
    finished = _SENTENCES.match(" ".join(text.split()))
    text = finished[0] if finished else ""
    check_so_far(text, facts)
    spoken = _WORD.findall(text.casefold())
    if len(spoken) < _LEAST_WORDS:
        raise ModelError("finished no sentence")
    if _speaks_of_itself(facts) and not _speaks_of_itself(text):
        raise ModelError("spoke out of character")
    stems, known = _stems(text), _stems(facts)
    if not stems or len(stems & known) < _LEAST_GROUNDING * len(stems):
        raise ModelError("strayed from the facts")
    return text


def _figures(text: str) -> list[Decimal]:
    return [Decimal(found.replace(",", "")) for found in _FIGURE.findall(text)]


def _speaks_of_itself(text: str) -> bool:
    return not {"i", "me", "my", "mine"}.isdisjoint(_WORD.findall(text.casefold()))


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in _WORD.findall(text.casefold()) if len(word) > 3}
