"""Which push channel is this browser's. A browser may be shared, so it ends with the sign-in."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from apps.accounts.models import User
from apps.engagement.models import Channel
from apps.engagement.news import channels

# Not in the session, which runs out while notifications go on.
COOKIE = settings.SESSION_COOKIE_NAME.replace("sessionid", "push")
COOKIE_LASTS = timedelta(days=400)  # the longest that browsers allow

# In order, since most browsers also name those that they are built on.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
}
_SYSTEMS = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "a Chromebook",
    "Macintosh": "a Mac",
    "Linux": "Linux",
}


def name_of(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    otherwise = "Safari" if "AppleWebKit" in agent else "A browser"
    browser = next((name for sign, name in _BROWSERS.items() if sign in agent), otherwise)
    return next((f"{browser} on {on}" for sign, on in _SYSTEMS.items() if sign in agent), browser)


def channel_of(request: HttpRequest) -> Channel | None:
    """Whoever's it is."""
    if not (fingerprint := request.COOKIES.get(COOKIE, "")).isalnum():
        return None
    return Channel.objects.filter(kind=Channel.Kind.PUSH, fingerprint=fingerprint).first()


def remember(response: HttpResponse, channel: Channel) -> None:
    response.set_cookie(
        COOKIE,
        channel.fingerprint,
        max_age=COOKIE_LASTS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


@receiver(user_logged_out)
def _end_at_sign_out(request: HttpRequest, **rest: Any) -> None:
    if channel := channel_of(request):
        channels.remove(channel)


@receiver(user_logged_in)
def _end_for_another_person(request: HttpRequest, user: User, **rest: Any) -> None:
    if (channel := channel_of(request)) and channel.subscription.user_id != user.pk:
        channels.remove(channel)
