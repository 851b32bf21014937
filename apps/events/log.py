"""Writing and thinning the GolemEvent log. `GolemEvent.objects` reads it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction

from apps.events.models import GolemEvent, Stream
from apps.events.notify import publish
from apps.events.schema import Payload


class NewEvent(NamedTuple):
    tick: int
    at: int  # world time, in Unix seconds
    payload: Payload


def append(golem_id: int, events: Sequence[NewEvent]) -> None:
    """Number and log events, in the caller's transaction, so they commit with their cause."""
    append_all({golem_id: events})


def append_all(news: Mapping[int, Sequence[NewEvent]]) -> None:
    """As `append`, for several Golems in three queries."""
    if not transaction.get_connection().in_atomic_block:
        raise RuntimeError("events are logged in the transaction of whatever caused them")
    golem_ids = sorted(golem_id for golem_id, events in news.items() if events)
    if not golem_ids:
        return
    locked = Stream.objects.select_for_update().filter(pk__in=golem_ids).order_by("pk")
    if len(streams := list(locked)) < len(golem_ids):
        Stream.objects.bulk_create((Stream(pk=pk) for pk in golem_ids), ignore_conflicts=True)
        streams = list(locked.all())
    GolemEvent.objects.bulk_create(
        GolemEvent(
            golem_id=stream.pk,
            sequence=sequence,
            tick=tick,
            at=at,
            type=payload.type,
            version=payload.upgrades.version,
            routine=payload.routine,
            data=payload.model_dump(mode="json"),
        )
        for stream in streams
        for sequence, (tick, at, payload) in enumerate(news[stream.pk], stream.last_sequence + 1)
    )
    for stream in streams:
        stream.last_sequence += len(news[stream.pk])
    Stream.objects.bulk_create(
        streams, update_conflicts=True, unique_fields=["golem_id"], update_fields=["last_sequence"]
    )
    transaction.on_commit(lambda: publish(*golem_ids), robust=True)


def head(golem_id: int) -> Stream:
    return Stream.objects.filter(golem_id=golem_id).first() or Stream(golem_id=golem_id)


@transaction.atomic
def thin(golem_id: int, *, before: int) -> int:
    """Delete the routine events from before a world time. Returns how many went."""
    stream = Stream.objects.select_for_update().get(golem_id=golem_id)
    kept = GolemEvent.objects.after(golem_id, stream.thinned_through)
    first_young = kept.filter(at__gte=before).first()
    stream.thinned_through = first_young.sequence - 1 if first_young else stream.last_sequence
    deleted, _ = kept.filter(routine=True, sequence__lte=stream.thinned_through).delete()
    stream.save(update_fields=["thinned_through"])
    return deleted
