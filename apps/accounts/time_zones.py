"""Showing times in the reader's own zone."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

# Set by the page's script, to the zone that the browser is in.
COOKIE = "zone"

View = Callable[[HttpRequest], HttpResponse]


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_of(request: HttpRequest) -> str:
    """The zone that they chose, or else their browser's, or else UTC."""
    chosen = request.session.session_key and getattr(request.user, "time_zone", "")
    wanted = chosen or request.COOKIES.get(COOKIE, "")
    return wanted if wanted in zone_names() else "UTC"


def middleware(get_response: View) -> View:
    def in_readers_zone(request: HttpRequest) -> HttpResponse:
        # Files are the same for everyone, and reading the session would make caches vary on it.
        if "text/html" not in request.headers.get("Accept", "text/html"):
            return get_response(request)
        with timezone.override(zone_of(request)):
            return get_response(request)

    return in_readers_zone
