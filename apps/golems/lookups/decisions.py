"""What a Golem has asked its owner."""

from typing import Annotated, Literal

from pydantic import Field

from apps.golems import decisions, stored_records
from apps.golems.lookups.paging import USUAL, Cursor, Page, PageSize, older
from apps.golems.lookups.shapes import Moment, Prose, Shape
from apps.golems.mind.protocol import records
from apps.golems.models import Golem


class Decision(Shape):
    id: int
    at: Moment
    action: Literal["raise_position_limit", "resume_trading", "burn"]
    question: Prose
    evidence: Prose
    token_id: int | None = Field(description="That it asks to burn.")
    status: Literal["pending", "approved", "rejected", "lapsed"]
    answered: bool = Field(description="It stays pending until the Golem reads the answer.")
    expires_at: Moment | None
    decided_at: Moment | None
    note: Prose


class DecisionPage(Page[Decision]):
    pass


def list_decisions(
    golem: Golem,
    pending: Annotated[bool, Field(description="Only those that still wait.")] = False,
    cursor: Cursor = None,
    limit: PageSize = USUAL,
) -> DecisionPage:
    """What the Golem has asked its owner's permission for, newest first, and the answers."""
    rows = older(stored_records.rows(golem.pk, records.Decision), cursor)
    rows = rows.filter(data__status="pending") if pending else rows
    found = (
        Decision.of(each, answered=decisions.is_answered(golem, each.id))
        for each in stored_records.shaped(records.Decision, rows[: limit + 1])
    )
    return DecisionPage.first(limit, found)
