"""What only a Golem's owner can do for it now, and what they have asked of it."""

from typing import Literal

from apps.golems import inbox, stored_records
from apps.golems.mind import Vitals
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.records import Decision
from apps.golems.mind.protocol.terms import DAY, Shape
from apps.golems.models import Golem
from apps.golems.status.pronouns import Pronouns

LOW_MONEY_SECONDS = 2 * DAY

_REQUESTS = {
    "feed": "feeding",
    "steer": "steer",
    "pause": "pause",
    "resume": "word to trade again",
    "retire": "goodbye",
    "reconfigure": "new settings",
    "take_back": "change of rules",
    "decide": "answer",
    "press": "wish for a record",
}


class Need(Shape):
    kind: Literal["answer", "feed"]
    text: str
    decision_id: int | None = None  # of a question


def needs_of(golem: Golem, p: Pronouns) -> tuple[Need, ...]:
    if not golem.is_alive:
        return ()
    vitals, needs = golem.vitals, []
    if _is_short_of_money(vitals) and not golem.inbox.filter(read_at=None, kind="feed").exists():
        text = f"{p.It} {p.is_} short of money. Feeding {p.obj} would lengthen {p.its} life."
        needs.append(Need(kind="feed", text=text))
    for decision in _unanswered(golem):
        text = f"{p.It} {p.has} a question for you: “{decision.question}”"
        needs.append(Need(kind="answer", text=text, decision_id=decision.id))
    return tuple(needs)


def unread_requests(golem: Golem, p: Pronouns) -> str:
    letters = golem.inbox.filter(read_at=None, kind__in=inbox.FROM_PEOPLE).order_by("pk")
    names = dict.fromkeys(
        _REQUESTS["resume" if paused is False else kind]
        for kind, paused in letters.values_list("kind", "data__paused")
    )
    if not names:
        return ""
    return f"{p.It} will get your {words.listed(list(names))} at {p.its} next heartbeat."


def _is_short_of_money(vitals: Vitals) -> bool:
    """False where money would not help, so that nobody is asked to spend for nothing."""
    if vitals.senescent or vitals.weaker_clock != "economic":
        return False
    is_failing = vitals.phase in ("declining", "terminal")
    return is_failing or vitals.money_seconds <= min(LOW_MONEY_SECONDS, vitals.seconds_left)


def _unanswered(golem: Golem) -> list[Decision]:
    if not golem.vitals.counts.pending_decisions:
        return []
    answers = golem.inbox.filter(read_at=None, kind="decide")
    answered = set(answers.values_list("data__decision_id", flat=True))
    waiting = stored_records.newest(golem.pk, Decision, status="pending")
    return [decision for decision in reversed(waiting) if decision.id not in answered]
