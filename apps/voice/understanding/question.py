from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from apps.common.amounts import Amount, amounts_in
from apps.common.errors import Refusal
from apps.voice.understanding import times
from apps.voice.understanding.wording import plain, whole_words

# Under the first score it says that it does not follow, and under the second it asks.
POSSIBLE, LIKELY, SURE, CLEAR = 0.14, 0.22, 0.45, 0.55
YES_OR_NO = "^(?:is|are|was|were|do|does|did|have|has|am|will|would|can|could|should|any)"
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


@dataclass(frozen=True)
class Question:
    """One thing that was said, which need not end in a question mark."""

    topic: str
    said: str  # as it was typed, with anything that it takes over from the last question
    text: str  # plain and respelled, with "your sibling" or "your parent" for a name
    kin: tuple[int, ...] = ()  # the other Golems that it is about
    place: int = 0  # how many times more has been asked for
    score: float = 1.0
    figure: str = ""  # the answer, where it names one figure
    perhaps: tuple[str, ...] = ()  # where the topic is "unsure": those that it may be

    @property
    def is_asked(self) -> bool:
        return "?" in self.said or self.has(f"{YES_OR_NO}|^(?:what|how|why|when|where|who|which)")

    def has(self, signs: str) -> bool:
        return whole_words(signs).search(self.text) is not None

    def first_of(self, choices: Mapping[str, str]) -> str | None:
        return next((name for name, signs in choices.items() if self.has(signs)), None)

    def choose(self, wordings: Mapping[str, str], usual: str) -> str:
        """The first wording whose signs it has."""
        return next((text for signs, text in wordings.items() if self.has(signs)), usual)

    def number_after(self, noun: str) -> int | None:
        """As in "trade 12", "dream no. 3" or "your first trade"."""
        if found := whole_words(rf"{noun} (?:number |no )?(\d{{1,9}})").search(self.text):
            return int(found[1])
        ranks = (rank for rank, word in enumerate(_ORDINALS, 1) if self.has(f"{word} {noun}"))
        return next(ranks, None)

    def amounts(self, *, in_words: bool = True) -> list[Amount]:
        """Those that are no part of a time. A `Refusal` if one can be read two ways."""
        return list(amounts_in(times.without_times(plain(self.said)), in_words=in_words))

    def figures(self) -> list[Amount]:
        """As `amounts`, but none if one is in doubt."""
        with suppress(Refusal):
            return [each for each in self.amounts() if each.unit or each.value != 1]  # "that one"
        return []

    def yes_or_no(self, holds: object, asked: str = "") -> str | None:
        """How to begin, if it can be answered so and has one of the words `asked`."""
        is_tested = self.said.endswith("?") or self.said.casefold().startswith("so ")
        is_polar = self.has(YES_OR_NO) or (self.has("^(?:you|still|it|i am|we)") and is_tested)
        if (
            not is_polar
            or self.has("or(?! not$)|not(?!$)|you (?:tell|show|give|explain|know)")
            or (asked and not self.has(asked))
        ):
            return None
        return "Yes." if holds else "No."
