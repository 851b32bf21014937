"""The rules that a Golem trades by."""

from pydantic import Field

from apps.golems import care, teaching
from apps.golems.lookups.shapes import Prose, Shape
from apps.golems.mind.protocol import language
from apps.golems.mind.protocol.taught import key_of
from apps.golems.mind.protocol.terms import Method, Rank
from apps.golems.models import Golem


class WrittenRule(Shape):
    """A rule in the rule language. An expression may hold comments, and is empty if unused."""

    key: str = Field(description="The same for two rules that say the same.")
    name: Prose
    reading: list[str] = Field(description="What it does, in English.")
    bar: str
    buy: Prose
    sell: Prose
    hold_hours: float | None
    size: Prose
    lend: Prose
    open_range: Prose
    close_range: Prose
    range_width: Prose


class PlaybookLine(Shape):
    heuristic_id: int = Field(description="Its entry in the Grimoire.")
    title: Prose
    method: Method
    rank: Rank = Field(description="One in `shadow` is not yet trusted with money.")
    confidence: float
    wins: int = Field(description="Shadow trades included.")
    losses: int
    opinion: Prose = Field(description="What it makes of a written rule.")
    rule: WrittenRule | None = Field(description="Null unless it is written in the rule language.")


class Playbook(Shape):
    lines: list[PlaybookLine]
    unread: list[WrittenRule] = Field(description="Taught, and taken up at its next heartbeat.")


def get_playbook(golem: Golem) -> Playbook:
    """The rules that the Golem trades by, its own and those taught, and how each has done."""
    held = {number: written(rule) for number, rule in teaching.held_by(golem).items()}
    keys = {rule.key for rule in held.values()}
    taught = care.latest_config(golem).rules if golem.is_alive else ()
    lines = golem.vitals.playbook
    return Playbook(
        lines=[PlaybookLine.of(line, rule=held.get(line.heuristic_id)) for line in lines],
        unread=[written(rule) for rule in taught if key_of(rule) not in keys],
    )


def written(rule: language.Rule) -> WrittenRule:
    return WrittenRule.of(rule, key=key_of(rule), reading=rule.english())
