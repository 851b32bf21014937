"""Telling the check-in that an owner has a page before them."""

from django.http import HttpRequest

from apps.checkin import visits
from apps.checkin.sections import SECTIONS
from apps.events import log
from apps.golems.models import Golem


def visit_of(request: HttpRequest, golem: Golem) -> visits.Visit | None:
    """None for a stranger, and on a page that is not the head of a section."""
    section = request.resolver_match.url_name if request.resolver_match else None
    if request.method != "GET" or section not in SECTIONS or not golem.is_owned_by(request.user):
        return None
    arrival: visits.Arrival = "open"
    if "Bardo-Refresh" in request.headers:
        arrival = "refresh"
    elif "HX-History-Restore-Request" in request.headers:
        arrival = "back"
    return visits.note(golem, section, log.head(golem.pk).last_sequence, arrival)
