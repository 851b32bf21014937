from celery import shared_task
from django.db.models import Exists, OuterRef

from apps.events import log
from apps.events.models import GolemEvent, Stream
from apps.golems.mind.terms import DAY
from apps.market import clock

ROUTINE_EVENTS_LAST_SECONDS = 3 * DAY


@shared_task
def thin_logs() -> None:
    """Routine ticks are kept for three world days. Hourly records chart the rest of a life."""
    before = clock.now() - ROUTINE_EVENTS_LAST_SECONDS
    oldest_kept = GolemEvent.objects.filter(
        golem_id=OuterRef("golem_id"), sequence=OuterRef("thinned_through") + 1, at__lt=before
    )
    for golem_id in list(Stream.objects.filter(Exists(oldest_kept)).values_list("pk", flat=True)):
        log.thin(golem_id, before=before)
