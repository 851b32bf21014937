"""Telling a Golem, living or dead, that another has made use of what it learned."""

from collections.abc import Iterator

from apps.events import log
from apps.golems import stored_records
from apps.golems.mind.protocol.events.kin import Borrowed, BorrowedUsed, EntryUsed, EntryValidated
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.records import Entry
from apps.golems.models import Golem
from apps.world.models import Credit, LibraryEntry, Loan, Offering


def give(reader: Golem, event: Borrowed, now: int) -> None:
    """Once for each entry, reader and deed, in the caller's transaction."""
    used = isinstance(event, BorrowedUsed)
    deed = EntryUsed.type if used else EntryValidated.type
    for author_id, entry in _authors(reader, event):
        _, is_new = Credit.objects.get_or_create(
            author_id=author_id, entry_id=entry.id, reader=reader, deed=deed
        )
        if not is_new:
            continue
        author = Golem.objects.with_vitals().get(pk=author_id)
        facts = {
            "channel": event.channel,
            "entry_id": entry.id,
            "title": entry.title,
            "reader_id": reader.pk,
            "dream_born": entry.origin.dreamed,
        }
        if used:
            later = reader.born_at > author.born_at
            facts["bequeathed"] = later and _was_bequeathed(author, entry)
        news = (EntryUsed if used else EntryValidated).model_validate(facts)
        log.append(author_id, [log.NewEvent(author.vitals.tick, now, news)])


def _authors(reader: Golem, event: Borrowed) -> Iterator[tuple[int, Entry]]:
    for golem_id, entry_id in _sources(reader, event):
        entry = stored_records.one(golem_id, Entry, entry_id)
        # A sibling is thanked for passing on an heirloom. Otherwise the first to write it is.
        while (
            event.channel != "clade" and entry and entry.verdict and entry.origin.kind == "ancestor"
        ):
            golem_id = entry.origin.golem_id or 0
            entry = stored_records.one(golem_id, Entry, entry.origin.id)
        if entry:
            yield golem_id, entry


def _sources(reader: Golem, event: Borrowed) -> list[tuple[int, int]]:
    if event.channel == "library":
        shelved = LibraryEntry.objects.filter(pk=event.source_id)
        return [(each.author_id, each.entry.id) for each in shelved if each.author_id]
    if event.channel == "lethe":
        drawn = Loan.objects.filter(reader=reader, channel="lethe", source_id=event.source_id)
        # Whoever offered it after the reader drank taught that reader nothing.
        offerings = Offering.objects.filter(
            entry_id=event.source_id, surfaces_at__lte=drawn.values("at")[:1]
        )
        return list(offerings.values_list("author_id", "author_entry_id"))
    return [(event.author_id or 0, event.source_id)]


def _was_bequeathed(author: Golem, entry: Entry) -> bool:
    testament = stored_records.one(author.pk, Testament, 1)
    return testament is not None and entry.id in {each.id for each in testament.inheritance.entries}
