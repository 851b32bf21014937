from collections.abc import Collection, Mapping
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
# These change what a yes would mean, so a fact answers only if it has taken them into account.
_QUALIFIERS = {
    "past": "^(?:was|were|did|has|have(?! you (?:got|a|an|any)))|was|were|been|used to|earlier",
    "future": "will|would|could|can|going to(?! plan)|about to|soon|later|tomorrow|next",
    "ever": "ever|once|before|at (?:any|some) (?:point|time)",
    "habit": "always|usually|often|every|sometimes|constantly|all the time|again",
    "comparison": "than|vs|versus|compared|(?<!any )more|less|enough|as \\w+ as",
    "condition": "if|when|whenever|unless|without|because|while|until|despite|except",
    "amount": "much|lot|lots|(?<!at )all(?! right)|everything|half|double|twice",
}
_UNCERTAIN = (
    "or(?! not$)|and|not(?!$)|never|no|nothing|none|neither|nor|hardly|stop(?:ped)? \\w+ing|quit"
    "|done \\w+ing|finished|almost|nearly|you (?:tell|show|give|explain|know|want|wish|hope|like"
    "|mind|regret|doubt|deny)"
)
_TIMELESS = whole_words("(?:right )?now|overall|so far|in total|yet|ever")
# The words that may stand beside a fact's own, and leave it the thing that is asked.
_HARMLESS = whole_words(
    "is|are|was|were|do|does|did|have|has|had|am|be|been|being|will|would|can|could|should|going"
    "|i|me|my|we|us|you|your|yourself|it|its|that|this|there|they|sibling|parent|an?|the|any|some"
    "|to|of|in|on|at|for|from|with|since|over|so|still|yet|now|right|just|even|really|actually|all"
    "|currently|already|too|then|ok|not$|or|moment|anything|something|everything|doing|feeling|feel"
    "|money|cash|dollars|eth|price|market|trades?|trading|position|range|pool|strategy|rule|art"
    "|paintings?|pictures?|one|lot|much|make|made|making|get|got|hold|holding|out|without|more"
    "|after|costs|profit|real|ever|before|things|soon|day|\\$|%|\\d\\S*"
)
SUPPOSED = ("future", "condition", "amount", "time")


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
    typed: str = ""  # with nothing taken over
    span: times.Span | None = None  # that it means without naming it
    gap: str = ""  # where the figure is a comparison: the answer to "by how much?"
    meal: int | None = None  # where the figure suggests feeding it: how much
    thing: tuple[str, int | None] | None = None  # the kind and number of the record that it is on
    facet: str = ""  # what it asks of that
    order: str = ""  # how it picks that out
    is_restated: bool = False  # `text` is a note's wording of it
    is_recognised: bool = False  # by its form, so that no figure or note may take its place
    rival: str = ""  # a topic that was nearly as likely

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

    @property
    def qualifiers(self) -> set[str]:
        """How it goes beyond asking whether something is so now."""
        found = {name for name, signs in _QUALIFIERS.items() if self.has(signs)}
        if times.names_a_time(" ".join(_TIMELESS.sub("", self.text).split())):
            found.add("time")
        if any(map(str.isdigit, times.without_times(self.text))):
            found.add("amount")
        return found

    def yes_or_no(
        self, holds: object, asked: str = "", *, covers: Collection[str] = ()
    ) -> str | None:
        """How to begin, if it can be answered so and has one of the words `asked`.

        `covers` names the `qualifiers` that `holds` is true to. Any other leaves it unanswered.
        """
        is_tested = self.said.endswith("?") or self.said.casefold().startswith("so ")
        is_polar = self.has(YES_OR_NO) or (self.has("^(?:you|still|it|i am|we)") and is_tested)
        if (
            self.is_restated
            or not is_polar
            or self.has(_UNCERTAIN)
            or (asked and not self.has(asked))
        ):
            return None
        if not self.qualifiers.issubset(covers) or (asked and self._says_more_than(asked, covers)):
            return None
        return "Yes." if holds else "No."

    def _says_more_than(self, asked: str, covers: Collection[str]) -> bool:
        """ "Have you lost anyone?" has the word for a loss, and is not about money."""
        text = self.text.partition(" if ")[0] if "condition" in covers else self.text
        rest = times.without_times(whole_words(asked).sub("", text))
        return bool(_HARMLESS.sub("", rest).strip())
