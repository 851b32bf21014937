from collections.abc import Container
from typing import Annotated, Any

from pydantic import Field

from apps.accounts.models import ApiKey
from apps.api import access
from apps.api.operations import GolemId
from apps.api.routing import Resource
from apps.common.cursors import settled_id
from apps.events import log
from apps.events.models import GolemEvent, GolemEventQuerySet
from apps.events.schema import ENVELOPE_FIELDS
from apps.events.serializing import to_wire
from apps.golems.lookups.paging import Cursor, PageSize
from apps.golems.lookups.shapes import Moment, Prose, Shape
from apps.nfts import artworks

resource = Resource(
    "Events",
    "Everything that happens, oldest first. Keep `next_cursor` and ask again with it: nothing is"
    " lost or doubled.",
)

Routine = Annotated[
    bool, Field(description="Include each heartbeat. Those are kept for only three world days.")
]


class Event(Shape):
    golem_id: int
    sequence: int = Field(description="Its place in the Golem's log, from 1.")
    at: Moment
    tick: int
    type: str
    version: int = Field(description="Of its type. It rises if a field of `data` changes meaning.")
    sentence: Prose
    data: dict[str, Any] = Field(
        description="Its type's own fields, as the sockets send them: money is in micro-USD."
    )


class EventPage(Shape):
    items: list[Event]
    has_more: bool
    next_cursor: int = Field(description="Give it as `cursor`, now or later, to go on.")
    newest_cursor: int = Field(description="Give this in its place, to skip to what happens next.")


@resource.reads("/events")
def list_events(
    key: ApiKey, cursor: Cursor = None, routine: Routine = False, limit: PageSize = 100
) -> EventPage:
    """The events of all your Golems, from a cursor."""
    after = cursor or 0
    newest = settled_id(GolemEvent) or after
    own = GolemEvent.objects.filter(golem_id__in=key.user.golems.values("pk"))
    events = own.after_id(after, through=newest)
    return _page(events, "pk", after, newest, routine=routine, limit=limit, owner=True)


@resource.reads("/golems/{golem_id}/events")
def list_golem_events(
    key: ApiKey,
    golem_id: GolemId,
    cursor: Cursor = None,
    routine: Routine = False,
    limit: PageSize = 100,
) -> EventPage:
    """One Golem's events, after the one whose `sequence` is the cursor.

    Of another person's Golem you get only what is public.
    """
    golem, after = access.visible(key, golem_id), cursor or 0
    owner, newest = golem.is_owned_by(key.user), log.head(golem.pk).last_sequence
    events = GolemEvent.objects.after(golem.pk, after, through=newest).seen_by(owner=owner)
    return _page(
        events,
        "sequence",
        after,
        newest,
        routine=routine,
        limit=limit,
        owner=owner,
        shared=golem.shared,
    )


def _page(
    events: GolemEventQuerySet,
    position: str,
    after: int,
    newest: int,
    *,
    routine: bool,
    limit: int,
    owner: bool,
    shared: Container[str] = (),
) -> EventPage:
    found = list((events if routine else events.filter(routine=False))[: limit + 1])
    has_more, found = len(found) > limit, found[:limit]
    artworks.retitle(found)
    wires = ((event, to_wire(event, owner=owner, shared=shared)) for event in found)
    return EventPage(
        items=[_event(event, wire) for event, wire in wires if wire],
        has_more=has_more,
        next_cursor=getattr(found[-1], position) if has_more else max(after, newest),
        newest_cursor=newest,
    )


def _event(event: GolemEvent, wire: dict[str, Any]) -> Event:
    data = {name: value for name, value in wire.items() if name not in ENVELOPE_FIELDS}
    return Event.of(event, version=wire["version"], sentence=wire["sentence"], data=data)
