"""A person's own settings: how pages look to them, and what is emailed."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from apps.accounts.models import User
from apps.accounts.time_zones import zone_names
from apps.common.errors import Refusal
from apps.engagement.mail import subscribing
from apps.engagement.models import Message, Subscription, Topic
from apps.portal.pages.access import origin_of


class ZoneField(forms.CharField):
    """Takes "new york" and "europe/paris" as well as the exact name."""

    widget = forms.TextInput({"list": "zones", "autocomplete": "off", "spellcheck": "false"})

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        wanted = typed.replace(" ", "_").casefold()
        whole = (name for name in zone_names() if name.casefold() == wanted)
        city = (name for name in sorted(zone_names()) if name.casefold().endswith(f"/{wanted}"))
        if not typed or (found := next(whole, None) or next(city, None)):
            return typed and str(found)
        raise forms.ValidationError(f"No zone is named {typed}. Try a large city, such as Lisbon.")


class PreferencesForm(forms.ModelForm[User]):
    time_zone = ZoneField(required=False, help_text="Leave it empty to follow this browser.")

    class Meta:
        model = User
        fields = ("time_zone", "toasts", "shortcuts", "decay")
        widgets = {"toasts": forms.RadioSelect}  # noqa: RUF012
        labels = {  # noqa: RUF012
            "toasts": "News that may interrupt you",
            "shortcuts": "Keyboard shortcuts",
            "decay": "Let pages decay",
        }
        help_texts = {  # noqa: RUF012
            "toasts": "Whatever does not interrupt you leaves an unread mark.",
            "shortcuts": "Single keys move between pages. Press ? for the list.",
            "decay": "A dying Golem's pages narrow, blur and tear. It is only paint.",
        }


class MailForm(forms.Form):
    address = forms.EmailField(max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))
    topics = forms.MultipleChoiceField(
        choices=Topic.choices,
        widget=forms.CheckboxSelectMultiple,
        label="Write to me when",
        error_messages={"required": "Choose at least one."},
    )


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def settings(request: HttpRequest) -> HttpResponse:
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
        form.save()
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
    return render(request, "settings.html", context)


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
        return render(request, "mail_link.html", {"refusal": refusal}, status=400)
    if context["is_done"]:
        (subscribing.confirm if purpose == "confirm" else subscribing.unsubscribe)(subscription)
    return render(request, "mail_link.html", context | {"address": subscription.address})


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
    return redirect("settings")
