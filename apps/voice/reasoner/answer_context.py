"""What an answer has to go on, and what it comes to."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from apps.events.models import GolemEvent
from apps.events.schema import Payload
from apps.golems import mind, ranges, stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.character import Character
from apps.golems.mind.protocol.confidence import trust_in
from apps.golems.mind.protocol.events.conduct import Paused
from apps.golems.mind.protocol.portfolio import Range
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.records import Entry, MindRecord
from apps.golems.mind.protocol.terms import DOLLAR, Shape
from apps.golems.models import Golem
from apps.golems.status import Status, status_of
from apps.market import clock
from apps.voice.models import Memory
from apps.voice.understanding import times
from apps.voice.understanding.question import Question

T = TypeVar("T")
Kept = TypeVar("Kept", bound=MindRecord)
News = TypeVar("News", bound=Payload)


class Source(NamedTuple):
    label: str
    page: str  # the name of a route; "golem" for another Golem's home
    number: int | None = None


DECISIONS = Source("Questions", "decisions")
LINEAGE = Source("Family", "lineage")
LOG = Source("Log", "log")
MEMORIES = Source("What it remembers", "memories")
MORTALITY = Source("Lifespan", "mortality")
PLAYBOOK = Source("Trading rules", "playbook")
SETTINGS = Source("Its settings", "config")
TRADES = Source("Trades", "trades")
VAULT = Source("Money", "vault")


class Thing(NamedTuple):
    """Something that has been spoken of."""

    kind: str  # a key of `things.SHELVES`, or "golem"
    number: int | None  # None for all of that kind


class Figure(NamedTuple):
    """The answer to a question that names one figure, and what may be asked of it next."""

    text: str
    gap: str = ""  # its answer to "by how much?"
    span: times.Span | None = None  # what "that day" would mean


@dataclass(frozen=True)
class Reply:
    text: str
    reasons: str = ""  # its answer to "why?"
    sources: Sequence[Source] = ()
    offer: str = ""  # a command or a question, for the owner to send or not
    # Its answers to the other follow-ups, each named after its topic.
    when: str | None = None
    how_long: str | None = None
    how_much: str | None = None
    is_good: str | None = None
    sure: str | None = None
    simpler: str | None = None
    brief: str = ""  # what it says in its place, where another answer follows
    began: int | None = None  # what "since then" would mean
    subject: str = ""  # what "it" would stand for next, if the topic does not say
    asks: str = ""  # the topic that the owner's next words may complete
    kin: tuple[int, ...] = ()  # the other Golems that it speaks of
    memories: Sequence[Memory] = ()  # unsaved
    span: times.Span | None = None  # that it speaks of, if the question did not name it
    restated: str = ""  # the question in full, where it leaned on an earlier one
    things: tuple[Thing, ...] = ()  # that it speaks of, if its sources do not say
    listed: tuple[int, ...] = ()  # the trades that it lists
    meal: int | None = None  # the sum that its text suggests feeding it
    meal_in_how_much: int | None = None  # the one that `how_much` suggests


class Thread(Shape):
    """Where a conversation stands, for a follow-up to go on from."""

    topic: str
    question: str
    place: int = 0
    reasons: str = ""  # as they were when it answered; emptied once given
    sources: tuple[Source, ...] = ()
    earlier: tuple[Source, ...] = ()  # those of the answer before, which "that" may still mean
    reply: str = ""
    spoken: str = ""  # its last whole reply, which may have been to a follow-up
    follow_ups: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it
    kin: tuple[int, ...] = ()  # whom "she" or "they" would mean
    began: int | None = None
    subject: str = ""
    asks: str = ""
    perhaps: tuple[str, ...] = ()  # the topics that it asked the owner to choose between
    offer: str = ""  # the command that "yes" would mean
    offer_age: int = 0  # how many replies it has given since it put that
    asks_consent: bool = False  # whether its last words were to ask for that yes
    settled: str = ""  # the last topic that it was sure of, which a guess does not displace
    previous: str = ""  # the question before, if this one only varied it
    span: times.Span | None = None  # the last that was spoken of
    is_timed: bool = False  # whether the last answer was about that span
    things: tuple[Thing, ...] = ()  # all that were lately spoken of, the latest first
    focus: Thing | None = None  # the one that the last answer was about
    background: Thing | None = None  # the one before, which a side question does not displace
    listed: tuple[int, ...] = ()  # the trades that "them" would mean, after a list
    meal: int | None = None  # the sum that "send it" would mean, where none is on offer
    meal_in_how_much: int | None = None  # the one that its answer to "how much?" would suggest
    facet: str = ""  # what was asked of it
    order: str = ""  # how it was picked, which "the next" goes on with
    mirror: "Thread | None" = None  # after an answer from a sibling's records: as it stands there

    @property
    def timed_span(self) -> times.Span | None:
        """The span that the last answer was about, if it was about one."""
        return self.span if self.is_timed else None


@dataclass
class AnswerContext:
    """A Golem, and the question before it. The state is a copy, and is never stored."""

    golem: Golem
    state: mind.State
    dice: Dice
    question: Question = field(default_factory=lambda: Question("unknown", "", ""))
    after: Thread | None = None
    asked_at: int | None = None  # of a sibling's records, which may have ended before now
    # What one reply has looked up, which the copies made for its other readings share.
    clauses: dict[str, Question] = field(default_factory=dict)
    records: dict[tuple[str, int], MindRecord | None] = field(default_factory=dict)

    @cached_property
    def vitals(self) -> mind.Vitals:
        return self.golem.vitals

    @cached_property
    def status(self) -> Status:
        return status_of(self.golem, clock.read(), first_person=True)

    @cached_property
    def character(self) -> Character:
        return mind.character_of(self.state)

    @cached_property
    def relatives(self) -> list[Golem]:
        """Its owner's other Golems: the living, and then the dead, the latest first."""
        others = Golem.objects.with_vitals().filter(owner=self.golem.owner_id, owner__isnull=False)
        return sorted(others.exclude(pk=self.golem.pk), key=lambda each: -(each.died_at or 2**62))

    @cached_property
    def ranges(self) -> list[Range]:
        """Those with money in them, the newest first."""
        return ranges.as_now(self.golem, ranges.rows(self.golem, shadow=False))

    @cached_property
    def owner_name(self) -> str:
        known = self.golem.memories.filter(kind=Memory.Kind.NAME).values_list("text", flat=True)
        return known.last() or ""

    @cached_property
    def last_pause(self) -> times.Span | None:
        """It ends now if it has not been lifted."""
        end, name, skip = self.vitals.at, "Since you paused me", 0
        while found := self.last_event(Paused, skip):
            at, news = found
            if news.paused:
                return times.Span(at, end, name)
            end, name, skip = at, "During my last pause", skip + 1
        return None

    @cached_property
    def paused_at(self) -> int | None:
        return self.last_pause.start if self.vitals.paused and self.last_pause else None

    @cached_property
    def will_be_paused(self) -> bool:
        """Once it has read its owner's last word on that."""
        unread = self.golem.inbox.filter(read_at=None, kind="pause").order_by("pk").last()
        return bool(unread.data["paused"]) if unread else self.vitals.paused

    @property
    def at_risk(self) -> int:
        """In ETH and ranges. What a sale leaves behind, under a cent, does not count."""
        return self.state.at_risk if self.state.at_risk >= DOLLAR // 100 else 0

    @property
    def place(self) -> int:
        return self.question.place

    @property
    def span(self) -> times.Span | None:
        """The stretch that it names, or an earlier one each time that it is asked for more."""
        span = self.question.span or times.span_in(self.question.text, self.vitals.at)
        return span and span.earlier(self.place)

    @property
    def last_span(self) -> times.Span | None:
        return self.after.timed_span if self.after else None

    @property
    def on_record(self) -> tuple[str, ...]:
        """The qualifiers of the question that a fact counted over `span` covers."""
        return ("past", "time") if self.span else ("past",)

    def is_ancestor(self, other: Golem) -> bool:
        return other.founder_id == self.golem.founder_id

    def pick(self, *forms: str) -> str:
        return self.dice.pick(forms)

    def share(self, amount: int) -> str:
        return f"{words.percent(amount / max(self.vitals.nav, 1))} of my worth"

    def ago(self, at: int) -> str:
        seconds = (self.asked_at or self.vitals.at) - at
        return f"{words.span(seconds)} ago" if seconds > 0 else "just now"

    def dated(self, at: int) -> str:
        """A sentence, to answer "when?"."""
        return (
            f"{words.capital(self.ago(at))}, on {times.moment(at, 'j F')} at"
            f" {times.moment(at, 'H:i')}."
        )

    def at_place(self, choices: Sequence[T]) -> T | None:
        return choices[self.place] if self.place < len(choices) else None

    def number_of(self, page: str) -> int | None:
        """The trade, dream or token that the question names, or points back to."""
        if self.place:
            return None
        return self.question.number_after(page) or self.pointed_at(page)

    def pointed_at(self, page: str) -> int | None:
        if not self.after or self.question.has("last|latest|newest|next|that day"):
            return None
        if self.question.topic != "hindsight" and not self.question.has("it|that|there|this|one"):
            return None
        pointed = (
            each.number for each in (*self.after.sources, *self.after.earlier) if each.page == page
        )
        return next(pointed, None)

    def spoken_of(self, kind: str) -> int | None:
        """The number of the last one of its kind that came up."""
        things = self.after.things if self.after else ()
        return next((each.number for each in things if each.kind == kind and each.number), None)

    def one(self, shape: type[Kept], number: int | None) -> Kept | None:
        if not number:
            return None
        if (key := (shape.kind, number)) not in self.records:
            self.records[key] = stored_records.one(self.golem.pk, shape, number)
        return cast("Kept | None", self.records[key])

    def newest(self, shape: type[Kept], limit: int | None = None, **fields: Any) -> list[Kept]:
        return stored_records.newest(self.golem.pk, shape, limit, **fields)

    def latest(self, shape: type[Kept], **fields: Any) -> Kept | None:
        """The newest, or an older one each time that it is asked for more."""
        rows = stored_records.rows(self.golem.pk, shape, **fields)[self.place : self.place + 1]
        return next(iter(stored_records.shaped(shape, rows)), None)

    def events(self, kind: type[News]) -> list[tuple[int, News]]:
        """The newest first, each with its time."""
        found = GolemEvent.objects.filter(golem_id=self.golem.pk, type=kind.type)
        return [(each.at, cast(News, each.payload)) for each in found.order_by("-sequence")]

    def last_event(self, kind: type[News], skip: int = 0) -> tuple[int, News] | None:
        events = GolemEvent.objects.filter(golem_id=self.golem.pk, routine=False, type=kind.type)
        for event in events.order_by("-sequence")[skip : skip + 1]:
            return event.at, cast(News, event.payload)
        return None

    def trust(self, entry: Entry) -> float:
        return trust_in(entry, self.state.age)

    def memory(self, kind: str, text: str, **fields: Any) -> Memory:
        return Memory(golem=self.golem, kind=kind, text=text, at=self.vitals.at, **fields)


class Particular(NamedTuple):
    topic: str  # if empty, that of the sum of money that is meant
    signs: str
    answer: Callable[[AnswerContext], Figure | str | None]  # None leaves the topic's own text
    among: str = ""  # its signs count only in or after these topics; if empty, in any


def told(*sentences: str | None) -> str:
    """The sentences that there are, as a paragraph."""
    return " ".join(sentence for sentence in sentences if sentence)


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.?!])\s+(?=[A-Z“$])", text)


def cited(entries: Iterable[Entry | None]) -> list[Source]:
    return [Source(entry.title, "entry", entry.id) for entry in entries if entry]


def how_often(number: int) -> str:
    return {0: "never", 1: "once", 2: "twice"}.get(number, f"{number:,} times")


def life_left(vitals: mind.Vitals) -> str:
    return f"about {words.span(vitals.seconds_left)} at most"


def made(amount: int) -> str:
    """As `words.made`, but for a sum too small to show."""
    return words.made(amount) if abs(amount) >= 500 else "made nothing"


def in_first_person(clause: str) -> str:
    """Words that were written about it, as it would say them."""
    for theirs, mine in (
        ("against it", "against me"),
        ("surprising it", "surprising me"),
        ("it has ", "I have "),
        ("it is ", "I am "),
        ("it trusts ", "I trust "),
        ("it sleeps", "I sleep"),
        ("it expects", "I expect"),
        ("it can ", "I can "),
        ("its ", "my "),
    ):
        clause = clause.replace(theirs, mine)
    return clause


NOTHING_MORE = Reply("That is all I have on it.")
