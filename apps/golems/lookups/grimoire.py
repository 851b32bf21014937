"""What a Golem believes."""

from typing import Annotated, Literal

from pydantic import Field

from apps.common.errors import NotFound
from apps.golems import entry_search, stored_records
from apps.golems.lookups.paging import USUAL, Cursor, Id, Page, PageSize, older
from apps.golems.lookups.shapes import Moment, Prose, Shape
from apps.golems.mind.protocol import records
from apps.golems.mind.protocol.confidence import effective_confidence
from apps.golems.mind.protocol.terms import Channel, EntryType
from apps.golems.models import Golem


class Entry(Shape):
    """One belief, trading rule or journal in a Grimoire."""

    id: int
    at: Moment
    type: EntryType
    title: Prose
    text: Prose
    status: Literal["tentative", "active", "burned", "merged"]
    confidence: float | None = Field(description="From 0 to 1, as it has faded by now.")
    validated: int = Field(description="How often prices bore it out.")
    contradicted: int
    source: Literal["episode", "dream", "bloodstain", "token", "owner", Channel] = Field(
        description="Where it came from. `lethe` is a stranger, and `library` may be a purchase."
    )
    parent_id: int | None = Field(description="The entry that it was drawn from.")


class EntryPage(Page[Entry]):
    pass


def list_grimoire(
    golem: Golem,
    search: Annotated[str, Field(max_length=100, description="Words that must all occur.")] = "",
    type: Annotated[EntryType | None, Field(description="Only entries of this type.")] = None,
    gone: Annotated[bool, Field(description="List those burned or merged, not kept.")] = False,
    cursor: Cursor = None,
    limit: PageSize = USUAL,
) -> EntryPage:
    """The Golem's beliefs, warnings and trading rules, newest first, and how far it trusts each."""
    statuses = ["burned", "merged"] if gone else ["tentative", "active"]
    rows = stored_records.rows(golem.pk, records.Entry, status__in=statuses)
    rows = older(rows.filter(data__type=type) if type else rows, cursor)
    stored = (records.Entry.model_validate(row.data) for row in rows.iterator(limit + 1))
    found = (entry_of(golem, each) for each in stored if entry_search.matches(each, search))
    return EntryPage.first(limit, found)


def get_entry(golem: Golem, entry_id: Id) -> Entry:
    """One entry of the Golem's Grimoire."""
    if entry := stored_records.one(golem.pk, records.Entry, entry_id):
        return entry_of(golem, entry)
    raise NotFound(f"{golem} has no entry {entry_id}.")


def entry_of(golem: Golem, entry: records.Entry) -> Entry:
    confidence = effective_confidence(entry, golem.vitals.age_seconds)
    return Entry.of(entry, confidence=confidence, source=entry.origin.kind)
