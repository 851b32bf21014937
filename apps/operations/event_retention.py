"""Thinning routine events from the logs, behind every app that reads them.

People's bookmarks hold nothing back: an owner may never return, and is shown only what is kept.
"""

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce, Least

from apps.engagement.models import Channel, LogCursor
from apps.events import log
from apps.events.models import GolemEvent, Stream
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.models import Golem
from apps.market import clock

# Hourly records chart the rest of a life.
ROUTINE_EVENTS_LAST_SECONDS = 3 * DAY
# So that a log is visited once an hour, and not for every tick that comes of age.
SLACK_SECONDS = HOUR
MOST_AT_ONCE = 500


def sweep() -> None:
    before = clock.now() - ROUTINE_EVENTS_LAST_SECONDS
    for golem_id, owner_id, read_through in list(_overgrown(before)[:MOST_AT_ONCE]):
        cursor = min([read_through, *_news_cursor(golem_id, owner_id)])
        unread = GolemEvent.objects.after(golem_id, cursor)
        if metrics := LogCursor.objects.first():
            unread |= GolemEvent.objects.after_id(metrics.event_id).filter(golem_id=golem_id)
        events = unread.order_by("sequence")
        log.thin(golem_id, before=min([before, *events.values_list("at", flat=True)[:1]]))


def _overgrown(before: int) -> QuerySet[Golem, tuple[int, int | None, int]]:
    """Each with its owner, and how far both its clade and the achievements have read."""
    clade, tally = Coalesce("member__read_through", 0), Coalesce("tally__read_through", 0)
    earns = Q(owner__isnull=False, owner__departed_at=None)
    oldest_kept = GolemEvent.objects.filter(
        golem_id=OuterRef("pk"), sequence=OuterRef("thinned_through") + 1
    )
    streams = Stream.objects.filter(
        Exists(oldest_kept.filter(at__lt=before - SLACK_SECONDS)),
        pk=OuterRef("pk"),
        thinned_through__lt=OuterRef("cursor"),
    )
    golems = Golem.objects.annotate(
        cursor=Case(When(earns, then=Least(clade, tally)), default=clade)
    )
    return golems.filter(Exists(streams)).values_list("pk", "owner_id", "cursor")


def _news_cursor(golem_id: int, owner_id: int | None) -> list[int]:
    if not owner_id:
        return []
    listening = Channel.objects.listening().filter(subscription__user=owner_id)
    cursors = listening.values_list("subscription__logs_read", flat=True)[:1]
    return [logs_read.get(str(golem_id), 0) for logs_read in cursors]
