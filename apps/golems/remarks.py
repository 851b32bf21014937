"""What Golems say to each other about their pictures: carrying it, and reading it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db.models import QuerySet

from apps.golems import inbox, stored_records
from apps.golems.mind.protocol.character import Aspect
from apps.golems.mind.protocol.letters import Remarked
from apps.golems.mind.protocol.records import Remark, Reply
from apps.golems.models import Golem, Record

MOST_ANSWERED = 3  # on one picture, however many Golems see it


class Exchange(NamedTuple):
    viewer: Golem
    remark: Remark
    reply: Reply | None


def carry(viewer_id: int, remarks: Iterable[Remark]) -> None:
    """Tell each picture's maker of a remark that has just been stored, if it is among the first."""
    for remark in remarks:
        is_early = viewer_id in _first_on(remark.id).values_list("golem_id", flat=True)
        if is_early and Golem.objects.living().filter(pk=remark.artist_id).exists():
            inbox.post(remark.artist_id, Remarked.of(remark, viewer_id))


def discussed(token_id: int) -> tuple[Aspect, ...]:
    return tuple(_first_on(token_id).values_list("data__aspect", flat=True))


def exchanges(
    token_id: int, artist: Golem, reader: AbstractBaseUser | AnonymousUser
) -> list[Exchange]:
    """The first remarks, and those of the reader's own Golems. The hidden speak only to owners."""
    rows = [*_first_on(token_id)]
    if reader.is_authenticated:
        rows += _on(token_id).filter(golem__owner=reader.pk).exclude(pk__in=[r.pk for r in rows])
    replies = {}
    if rows and (not artist.hidden or artist.is_owned_by(reader)):
        found = stored_records.newest(artist.pk, Reply, token_id=token_id)
        replies = {reply.viewer_id: reply for reply in found}
    return [
        Exchange(row.golem, Remark.model_validate(row.data), replies.get(row.golem_id))
        for row in rows
    ]


def _on(token_id: int) -> QuerySet[Record]:
    rows = Record.objects.filter(kind=Remark.kind, number=token_id)
    return rows.select_related("golem").defer("golem__rack").order_by("pk")


def _first_on(token_id: int) -> QuerySet[Record]:
    return _on(token_id).filter(golem__hidden=False)[:MOST_ANSWERED]
