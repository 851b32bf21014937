"""What has lately happened to a Golem."""

from pydantic import Field

from apps.events.models import GolemEvent
from apps.golems.lookups.paging import USUAL, Cursor, Page, PageSize
from apps.golems.lookups.shapes import Moment, Prose, Shape
from apps.golems.models import Golem


class RecentEvent(Shape):
    sequence: int = Field(description="Its place in the Golem's log, from 1.")
    at: Moment
    type: str
    sentence: Prose


class RecentEventPage(Page[RecentEvent]):
    pass


def list_recent_events(
    golem: Golem, cursor: Cursor = None, limit: PageSize = USUAL
) -> RecentEventPage:
    """What has happened to the Golem, newest first, without its routine heartbeats."""
    events = GolemEvent.objects.filter(golem_id=golem.pk).notable().order_by("-sequence")
    events = events if cursor is None else events.filter(sequence__lt=cursor)
    found = (RecentEvent.of(each, sentence=each.payload.sentence()) for each in events[: limit + 1])
    return RecentEventPage.first(limit, found, lambda event: event.sequence)
