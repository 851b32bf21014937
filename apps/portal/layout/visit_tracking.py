"""Recording that an owner is looking at one of a Golem's pages."""

from typing import cast

from django.http import HttpRequest

from apps.accounts.models import User
from apps.common.page_refresh import is_refresh
from apps.engagement.checkin import reviews, visits
from apps.engagement.checkin.sections import SECTIONS
from apps.events import log
from apps.golems.models import Golem


def visit_of(request: HttpRequest, golem: Golem) -> visits.PageVisit | None:
    """None for a stranger, and on a page that is not the head of a section."""
    route = request.resolver_match
    section = route.namespace if route and route.url_name == "index" else None
    if request.method != "GET" or section not in SECTIONS or not golem.is_owned_by(request.user):
        return None
    return visits.note(golem, section, log.head(golem.pk).last_sequence, _arrival(request))


def greeting_review(
    request: HttpRequest, golem: Golem, visit: visits.PageVisit
) -> reviews.Review | None:
    """The newest whole week's, the first time that its owner comes back to the Hearth after it."""
    week = reviews.whole_weeks(golem)
    wants_news = cast(User, request.user).toasts in (User.Toasts.NORMAL, User.Toasts.HIGH)
    is_back = _arrival(request) == "open" and not visit.is_first
    if week and wants_news and is_back and visits.note_review(golem, week):
        return reviews.review(golem, week)
    return None


def _arrival(request: HttpRequest) -> visits.Arrival:
    if is_refresh(request):
        return "refresh"
    return "back" if "HX-History-Restore-Request" in request.headers else "open"
