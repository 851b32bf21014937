"""A Golem's front page, and its full log."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.events.models import GolemEvent
from apps.golems import archive, inbox
from apps.golems.mind import Testament
from apps.golems.mind.events.life import Tick
from apps.golems.mind.letters import STEER_CHOICES
from apps.golems.models import Golem, Intent
from apps.portal import artworks
from apps.portal.happenings import MINOR_TYPES, happenings
from apps.portal.pages.access import PAGE_LENGTH, anyone, golem_page

TICKS_SHOWN = 8
HAPPENINGS_SHOWN = 8
TOKENS_SHOWN = 6
LOG_SUBJECTS = {
    "heartbeat": "Heartbeats",
    "daimon": "Feelings",
    "grimoire": "Learning",
    "dream": "Dreams",
    "trading": "Trades",
    "oneirography": "Art",
    "vitality": "Vitality",
    "permit": "Limits",
    "owner": "Your care",
}


@require_safe
@anyone
def hearth(request: HttpRequest, golem: Golem) -> HttpResponse:
    owner = golem.is_owned_by(request.user)
    events = GolemEvent.objects.filter(golem_id=golem.pk).seen_by(owner=owner).order_by("-sequence")
    notable = events.filter(routine=False).exclude(type__in=MINOR_TYPES)
    return golem_page(
        request,
        golem,
        "golems/hearth.html",
        ticks=events.filter(type=Tick.type)[:TICKS_SHOWN] if golem.is_alive else (),
        happenings=happenings(notable[:HAPPENINGS_SHOWN], owner=owner),
        tokens=artworks.hung().filter(golem=golem)[:TOKENS_SHOWN],
        minting=golem.intents.filter(kind="mint", status=Intent.Status.PENDING).exists(),
        unread=golem.inbox.filter(read_at=None, kind__in=inbox.FROM_PEOPLE),
        testament=None if golem.is_alive else archive.one(golem.pk, Testament, 1),
        heir=Golem.objects.filter(parent=golem).only("name").first(),
        steers=STEER_CHOICES,
    )


@require_safe
@anyone
def log(request: HttpRequest, golem: Golem) -> HttpResponse:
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
        "golems/log.html",
        happenings=happenings(found[:PAGE_LENGTH], owner=owner),
        older=found[PAGE_LENGTH - 1].sequence if len(found) > PAGE_LENGTH else None,
        subjects=LOG_SUBJECTS,
        subject=subject,
    )
