"""What an answer has to go on, and what it comes to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from apps.events.models import GolemEvent
from apps.events.schema import Payload
from apps.golems import mind, stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.confidence import trust_in
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.records import Entry, Record
from apps.golems.mind.protocol.terms import Shape
from apps.golems.models import Golem
from apps.voice.understanding import Question

T = TypeVar("T")
Kept = TypeVar("Kept", bound=Record)
News = TypeVar("News", bound=Payload)


class Source(NamedTuple):
    label: str
    page: str  # the name of a route; "golem" for another Golem's Hearth
    number: int | None = None


class Forecast(Shape):
    """An owner's claim: at `due`, ETH will be at or beyond `level`, on the side that it names."""

    rising: bool
    price: float  # when it was made
    level: float
    due: int
    odds: float  # that the Golem gave it


@dataclass(frozen=True)
class Reply:
    text: str
    reasons: str = ""  # its answer to "why?"
    sources: Sequence[Source] = ()
    offer: str = ""  # a command or a question, for the owner to send or not
    forecast: Forecast | None = None


@dataclass
class AnswerContext:
    """A Golem, and the question before it. The state is a copy, and is never stored."""

    golem: Golem
    state: mind.State
    question: Question
    dice: Dice
    place: int = 0  # how many times it has been asked for more
    focus: Source | None = None  # what "it" or "that" points to

    @cached_property
    def vitals(self) -> mind.Vitals:
        return mind.vitals(self.state)

    def pick(self, *forms: str) -> str:
        return self.dice.pick(forms)

    def ago(self, at: int) -> str:
        seconds = self.state.seen_until - at
        return f"{words.span(seconds)} ago" if seconds else "just now"

    def at_place(self, choices: Sequence[T]) -> T | None:
        return choices[self.place] if self.place < len(choices) else None

    def number_of(self, page: str) -> int | None:
        """The trade, dream or token that the question names, or points back to."""
        if self.place:
            return None
        pointed = self.focus.number if self.focus and self.focus.page == page else None
        return self.question.number_after(page) or pointed

    def one(self, shape: type[Kept], number: int | None) -> Kept | None:
        return stored_records.one(self.golem.pk, shape, number)

    def newest(self, shape: type[Kept], limit: int | None = None, **fields: Any) -> list[Kept]:
        return stored_records.newest(self.golem.pk, shape, limit, **fields)

    def latest(self, shape: type[Kept], **fields: Any) -> Kept | None:
        """The newest, or an older one each time that it is asked for more."""
        rows = stored_records.rows(self.golem.pk, shape, **fields)[self.place : self.place + 1]
        return next(iter(stored_records.shaped(shape, rows)), None)

    def last_event(self, kind: type[News], skip: int = 0) -> tuple[int, News] | None:
        events = GolemEvent.objects.filter(golem_id=self.golem.pk, routine=False, type=kind.type)
        for event in events.order_by("-sequence")[skip : skip + 1]:
            return event.at, cast(News, event.payload)
        return None

    def trust(self, entry: Entry) -> float:
        return trust_in(entry, self.state.age)


def told(*sentences: str | None) -> str:
    """The sentences that there are, as a paragraph."""
    return " ".join(sentence for sentence in sentences if sentence)


def cited(entries: Iterable[Entry | None]) -> list[Source]:
    return [Source(entry.title, "entry", entry.id) for entry in entries if entry]


def times(number: int) -> str:
    return {0: "never", 1: "once", 2: "twice"}.get(number, f"{number:,} times")


def in_first_person(clause: str) -> str:
    """A reason from `EmotionShifted`, which is told of it, as it would tell it."""
    for theirs, mine in (
        ("against it", "against me"),
        ("surprising it", "surprising me"),
        ("it has ", "I have "),
        ("it is ", "I am "),
        ("it trusts ", "I trust "),
        ("its ", "my "),
    ):
        clause = clause.replace(theirs, mine)
    return clause


NOTHING_MORE = Reply("That is all I have on it.")
