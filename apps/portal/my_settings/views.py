"""A person's own settings: display, email, export and deleting the account."""

from tempfile import TemporaryFile
from typing import Any, cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from apps.accounts import preferences
from apps.accounts.models import User
from apps.accounts.time_zones import zone_names
from apps.bazaar.collectors.wallets import addresses_of
from apps.common.errors import Refusal
from apps.engagement.mail import subscribing
from apps.engagement.models import Message, Subscription
from apps.nfts.models import Token
from apps.operations.personal_data import account_deletion, export
from apps.portal.layout.origin import origin_of
from apps.portal.my_settings.forms import LeavingForm, MailForm, PreferencesForm


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def index(request: HttpRequest) -> HttpResponse:
    user, act = cast(User, request.user), request.POST.get("act")
    subscription = Subscription.objects.filter(user=user).exclude(address="").first()
    wishes = (
        {"address": subscription.address, "topics": subscription.topics} if subscription else {}
    )
    # A copy, since a form that fails would leave its values on the user whom this page is for.
    form = PreferencesForm(
        request.POST if act == "save" else None, instance=User.objects.get(pk=user.pk)
    )
    mail_form = MailForm(request.POST if act == "subscribe" else None, initial=wishes)
    if form.is_valid():
        preferences.change(user, **form.cleaned_data)
        return _done(request, "Your settings are saved.")
    if mail_form.is_valid() and (notice := _subscribe(request, mail_form)):
        return _done(request, notice)
    if act == "unsubscribe":
        if subscription:
            subscribing.unsubscribe(subscription)
        return _done(request, "No more email will be sent, and your address is forgotten.")
    sent = Message.objects.filter(subscription__user=user).exclude(status=Message.Status.WITHDRAWN)
    context = {
        "form": form,
        "zones": sorted(zone_names()),
        "mail_form": mail_form,
        "sends_mail": subscribing.is_offered(),
        "subscription": subscription,
        "last_message": sent.order_by("pk").last(),
    }
    return render(request, "my_settings/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
# The link is the proof, and a mail program's own unsubscribe button posts with no cookie.
@csrf_exempt
def follow_link(request: HttpRequest, token: str, purpose: str) -> HttpResponse:
    """Opening a link changes nothing, since mail scanners open every one. Its button does."""
    context: dict[str, Any] = {"purpose": purpose, "is_done": request.method == "POST"}
    try:
        subscription = subscribing.named_by(token, purpose)
    except Refusal as refusal:
        return render(request, "my_settings/mail_link.html", {"refusal": refusal}, status=400)
    if context["is_done"]:
        (subscribing.confirm if purpose == "confirm" else subscribing.unsubscribe)(subscription)
    return render(
        request, "my_settings/mail_link.html", context | {"address": subscription.address}
    )


def _subscribe(request: HttpRequest, form: MailForm) -> str:
    """What to tell them, or nothing if the form now has an error."""
    try:
        subscription = subscribing.subscribe(
            cast(User, request.user), **form.cleaned_data, origin=origin_of(request)
        )
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return ""
    if subscription.confirmed:
        return "Your choices are saved."
    return f"A link is on its way to {subscription.address}. No news is sent until you open it."


def _done(request: HttpRequest, notice: str) -> HttpResponse:
    messages.success(request, notice)
    return redirect("my_settings:index")


SECONDS_BETWEEN_EXPORTS = 60
ERASED = "Your account is deleted."
WAITING = (
    "Your account is closed, and your Golems are hidden. Their records are erased as soon as the"
    " money in their on-chain purses has gone back to you."
)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def export_data(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "my_settings/export_data.html")
    if not cache.add(f"export:{request.user.pk}", True, SECONDS_BETWEEN_EXPORTS):
        messages.error(request, "You may take one export a minute. Try again shortly.")
        return render(request, "my_settings/export_data.html", status=429)
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    export.write(cast(User, request.user), file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="bardo-account.zip")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = LeavingForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        is_erased = account_deletion.depart(user)
        auth.logout(request)
        messages.success(request, ERASED if is_erased else WAITING)
        return redirect("landing:index")
    context = {
        "form": form,
        "living": user.golems.living().only("name"),
        "minted": Token.objects.minted().filter(golem__owner=user).count(),
        "addresses": addresses_of(user),
    }
    return render(request, "my_settings/delete_account.html", context)
