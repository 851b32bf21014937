"""Sending beliefs to a Golem, and reading in its log what came of them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from apps.golems import inbox, primers
from apps.golems.mind.protocol.events.kin import (
    BorrowedJudged,
    CladeTaught,
    LetheDrunk,
    LibraryEquipped,
    LoreTaken,
)
from apps.golems.mind.protocol.legacy import Lore
from apps.golems.mind.protocol.letters import Sibling, Teaching
from apps.golems.mind.protocol.taught import shortened
from apps.golems.models import Golem
from apps.world.models import Loan

_CHANNELS = {CladeTaught: "clade", LetheDrunk: "lethe", LibraryEquipped: "library"}
_LONGEST_TITLE = 120


class Parcel(NamedTuple):
    lore: Lore
    subject: str
    title: str


def send(
    reader: Golem,
    channel: Literal["clade", "lethe", "library"],
    parcels: Sequence[Parcel],
    now: int,
    sibling: Sibling | None = None,
) -> None:
    """In the caller's transaction. None of `parcels` may have been sent to this reader before."""
    if not parcels:
        return
    Loan.objects.bulk_create(
        Loan(
            reader=reader,
            channel=channel,
            source_id=lore.source_id,
            author_id=lore.author_id,
            type=lore.type,
            subject=subject,
            title=shortened(title, _LONGEST_TITLE),
            at=now,
        )
        for lore, subject, title in parcels
    )
    lore = tuple(parcel.lore for parcel in parcels)
    primer = primers.for_letter(reader, [each.rule for each in lore if each.rule])
    inbox.post(reader.pk, Teaching(channel=channel, sibling=sibling, lore=lore, primer=primer))


def topics_sent_to(reader: Golem) -> set[tuple[str, str]]:
    return set(reader.loans.values_list("type", "subject"))


def note_taken(reader_id: int, event: LoreTaken) -> None:
    taken = Loan.objects.filter(
        reader_id=reader_id, channel=_CHANNELS[type(event)], source_id__in=event.source_ids
    )
    if isinstance(event, CladeTaught):
        taken = taken.filter(author_id=event.sibling_id)
    taken.update(result=Loan.Result.UNTRIED)


def note_verdict(reader_id: int, event: BorrowedJudged) -> None:
    Loan.objects.filter(
        reader_id=reader_id,
        channel=event.channel,
        source_id=event.source_id,
        author_id=event.author_id,
    ).update(result=Loan.Result.VALIDATED if event.validated else Loan.Result.CONTRADICTED)
