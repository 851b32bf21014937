"""The page for adding each kind of channel."""

import secrets
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from apps.accounts.models import User
from apps.accounts.time_zones import zone_of
from apps.common.errors import Refusal
from apps.engagement.models import Channel
from apps.engagement.news import channels, destinations, email_channel, keys
from apps.portal.layout.origin import origin_of
from apps.portal.news import browser, forms

Kind = Channel.Kind

_FORMS: dict[str, type[forms.TopicsForm]] = {
    Kind.PUSH: forms.PushForm,
    Kind.TELEGRAM: forms.TelegramForm,
    Kind.DISCORD: forms.DiscordForm,
    Kind.NTFY: forms.NtfyForm,
    Kind.EMAIL: forms.EmailForm,
    Kind.WEBHOOK: forms.WebhookForm,
}


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@login_required
def add(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in _FORMS:
        raise Http404
    user = cast(User, request.user)
    email = channels.of(user).filter(kind=Kind.EMAIL).first() if kind == Kind.EMAIL else None
    initial = {"address": email.address, "topics": email.topics} if email else {}
    form = _FORMS[kind](
        request.POST if request.method == "POST" else None,
        initial=initial | _suggested(request, kind),
    )
    if form.is_valid():
        try:
            return _added(request, _add(request, kind, form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "email": email,
        "sends_mail": email_channel.is_offered(),
        "code": keys.pairing_code(user.pk) if kind == Kind.TELEGRAM else "",
        "public_key": keys.vapid_public_key() if kind == Kind.PUSH else "",
        "ntfy_server": settings.NTFY_URL.rpartition("@")[2].removeprefix("https://"),
    }
    return render(request, f"news/add/{kind}.html", context, status=400 if form.errors else 200)


def _suggested(request: HttpRequest, kind: str) -> dict[str, str]:
    """The same until it is used, as a phone may reload the page while they are in another app."""
    if kind not in (Kind.NTFY, Kind.WEBHOOK):
        return {}
    random = keys.suggestion(request.session.setdefault(f"suggested_{kind}", secrets.token_hex()))
    if kind == Kind.NTFY:
        return {"topic": destinations.ntfy_topic_from(random)}
    return {"signing_secret": destinations.signing_secret_from(random)}


@transaction.atomic
def _add(request: HttpRequest, kind: str, given: dict[str, Any]) -> Channel:
    user, origin = cast(User, request.user), origin_of(request)
    channels.note_browser_zone(user, zone_of(request))
    if kind == Kind.EMAIL:
        return email_channel.subscribe(user, given["address"], given["topics"], origin)
    destination = _destination(request, kind, given)
    if kind == Kind.PUSH and (replaced := browser.channel_of(request)):
        channels.remove(replaced)
    return channels.add(user, destination, given["topics"], origin)


def _destination(
    request: HttpRequest, kind: str, given: dict[str, Any]
) -> destinations.Destination:
    match kind:
        case Kind.PUSH:
            return destinations.push(given["subscription"], browser.name_of(request))
        case Kind.TELEGRAM:
            code = keys.pairing_code(cast(User, request.user).pk)
            return destinations.telegram(given["token"], given["chat"], code)
        case Kind.DISCORD:
            return destinations.discord(given["address"])
        case Kind.NTFY:
            return destinations.ntfy(given["topic"], given["access_token"])
    return destinations.webhook(given["address"], given["signing_secret"])


def _added(request: HttpRequest, channel: Channel) -> HttpResponse:
    if not channel.confirmed:
        notice = f"A link is on its way to {channel.address}. No news is sent until you open it."
    elif channel.kind == Kind.EMAIL:
        notice = "Your choices are saved."
    else:
        notice = "Added. A test is on its way, and its result will show below."
    messages.success(request, notice)
    request.session.pop(f"suggested_{channel.kind}", None)
    response = redirect("news:index")
    if channel.kind == Kind.PUSH:
        browser.remember(response, channel)
    return response
