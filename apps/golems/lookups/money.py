"""Where a Golem's money came from and went, over a span."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import Field

from apps.common.errors import Invalid
from apps.golems import statement, stored_records
from apps.golems.lookups.shapes import Dollars, Moment, Shape
from apps.golems.mind.protocol.records import Hour
from apps.golems.mind.protocol.terms import HOUR
from apps.golems.models import Golem


class MoneyLine(Shape):
    label: str
    amount: Dollars = Field(description="What it added to the Golem's worth.")


class Money(Shape):
    """`nav_before` and the lines add up to `nav_after`."""

    since: Moment
    until: Moment
    nav_before: Dollars
    lines: list[MoneyLine]
    nav_after: Dollars


def get_money(
    golem: Golem,
    hours: Annotated[
        int | None, Field(ge=1, le=24 * 366, description="Only the last so many world hours.")
    ] = None,
    since: Annotated[datetime | None, Field(description="A world time, in place of hours.")] = None,
    until: Annotated[datetime | None, Field(description="A world time. By default, now.")] = None,
) -> Money:
    """What the Golem was fed, made and spent, by kind, over its whole life or a span of it.

    Its books are closed hourly, so each end of a span moves back to the last such hour.
    """
    if hours and since:
        raise Invalid("Give hours or since, but not both.")
    vitals = golem.vitals
    end = min(_seconds(until), vitals.at) if until else vitals.at
    start = _seconds(since) if since else end - hours * HOUR if hours else None
    if until and start is not None and start > _seconds(until):
        raise Invalid("The span ends before it begins.")
    first = None if start is None else _hour_by(golem, min(start, end))
    last = _hour_by(golem, end) if end < vitals.at else None
    if end < vitals.at and last is None:
        raise Invalid(f"{golem} had not been born by then.")
    return Money.of(
        since=first.at if first else golem.born_at,
        until=(last or vitals).at,
        nav_before=first.nav if first else 0,
        lines=statement.between(golem, first, last),
        nav_after=(last or vitals).nav,
    )


def _seconds(moment: datetime) -> int:
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


def _hour_by(golem: Golem, at: int) -> Hour | None:
    rows = stored_records.rows(golem.pk, Hour).filter(at__lte=at)[:1]
    return next(iter(stored_records.shaped(Hour, rows)), None)
