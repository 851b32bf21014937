"""The links in an email, which work without signing in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from apps.common.errors import Refusal
from apps.engagement.news import channels, email_channel


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
# The link is the proof, and a mail program's own unsubscribe button posts with no cookie.
@csrf_exempt
def follow(request: HttpRequest, token: str, purpose: str) -> HttpResponse:
    """Opening a link changes nothing, since mail scanners open every one. Its button does."""
    try:
        channel = email_channel.named_by(token, purpose)
    except Refusal as refusal:
        return render(request, "news/mail_link.html", {"refusal": refusal}, status=400)
    if is_done := request.method == "POST":
        (email_channel.confirm if purpose == "confirm" else channels.remove)(channel)
    context = {"purpose": purpose, "is_done": is_done, "address": channel.address}
    return render(request, "news/mail_link.html", context)
