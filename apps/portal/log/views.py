"""A Golem's full log of events."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.events.models import GolemEvent
from apps.golems.models import Golem
from apps.portal.layout.access import anyone
from apps.portal.layout.golem_pages import golem_page
from apps.portal.layout.pagination import PAGE_LENGTH
from apps.portal.log.event_feed import feed_items

LOG_SUBJECTS = {
    "heartbeat": "Heartbeats",
    "daimon": "Feelings",
    "grimoire": "Learning",
    "dream": "Dreams",
    "clade": "Siblings",
    "trading": "Trades",
    "portfolio": "Lending and ranges",
    "oneirography": "Art",
    "vitality": "Vitality",
    "permit": "Limits",
    "owner": "Your care",
}


@require_safe
@anyone
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    """Paged by sequence number, so that a page stays put while the log grows."""
    owner = golem.is_owned_by(request.user)
    events = GolemEvent.objects.filter(golem_id=golem.pk).seen_by(owner=owner).order_by("-sequence")
    subject, before = request.GET.get("subject", ""), request.GET.get("before", "")
    if subject in LOG_SUBJECTS:
        events = events.filter(type__startswith=f"{subject}.")
    else:
        subject, events = "", events.filter(routine=False)
    if before.isdecimal() and len(before) < 19:
        events = events.filter(sequence__lt=int(before))
    found = list(events[: PAGE_LENGTH + 1])
    return golem_page(
        request,
        golem,
        "log/index.html",
        feed_items=feed_items(found[:PAGE_LENGTH], owner=owner),
        older=found[PAGE_LENGTH - 1].sequence if len(found) > PAGE_LENGTH else None,
        subjects=LOG_SUBJECTS,
        subject=subject,
    )
