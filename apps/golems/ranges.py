"""Reading a Golem's ranges."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from apps.golems import stored_records
from apps.golems.mind.protocol.portfolio import Range
from apps.golems.models import Golem, Record


def rows(golem: Golem, **fields: Any) -> QuerySet[Record]:
    return stored_records.rows(golem.pk, Range, **fields)


def as_now(golem: Golem, found: Iterable[Record]) -> list[Range]:
    """The open one's record is up to an hour old, so its figures come from the vitals."""
    opened = golem.vitals.portfolio.open_range
    return [
        opened if opened and opened.id == each.id else each
        for each in stored_records.shaped(Range, found)
    ]
