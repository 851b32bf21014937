"""The Notifications page: a person's channels, price alerts and hours."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts.models import User
from apps.accounts.time_zones import zone_of
from apps.common.errors import Refusal
from apps.engagement import price_alerts
from apps.engagement.models import Channel, Message, PriceAlert, Subscription, Topic
from apps.engagement.news import channels, dispatching, email_channel, hours
from apps.portal.news import browser
from apps.portal.news.forms import AlertForm, HoursForm, TopicsForm

USUAL_END_OF_QUIET = 7


class Card(NamedTuple):
    channel: Channel
    is_this_browser: bool
    form: TopicsForm
    last: Message | None  # whose try ended most recently
    is_testing: bool
    is_told_to_wait: bool
    waiting: int


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def index(request: HttpRequest) -> HttpResponse:
    user, act = cast(User, request.user), request.POST.get("act")
    subscription = Subscription.objects.filter(user=user).first() or Subscription(
        user=user, browser_zone=zone_of(request)
    )
    alert_form = AlertForm(request.POST if act == "alert" else None)
    hours_form = HoursForm(request.POST if act == "hours" else None, initial=_hours(subscription))
    if alert_form.is_valid():
        try:
            alert = price_alerts.add(user, **alert_form.cleaned_data)
            return _done(request, f"You will be told once, when {alert.condition}.")
        except Refusal as refusal:
            alert_form.add_error(None, str(refusal))
    if hours_form.is_valid():
        chosen = hours_form.cleaned_data
        channels.note_browser_zone(user, zone_of(request))
        channels.set_hours(user, chosen["quiet"], chosen["digest_hour"])
        return _done(request, "Your hours are saved.")
    here, theirs = browser.channel_of(request), channels.of(user).reverse()
    alerts = PriceAlert.objects.filter(user=user).order_by(F("met_at").desc(nulls_first=True), "pk")
    context = {
        "cards": [_card(channel, channel == here) for channel in theirs],
        "pushes_here": here in theirs and here and not here.ended,
        "sends_mail": email_channel.is_offered(),
        "alert_form": alert_form,
        "alerts": [(each, each.met_at and price_alerts.outcome(each)) for each in alerts],
        "sends_alerts": any(Topic.PRICE in each.topics and each.takes_news for each in theirs),
        "hours_form": hours_form,
        "news_zone": hours.zone(subscription).key,
        "page_zone": zone_of(request),
        "is_quiet": hours.is_quiet(subscription, timezone.now()),
    }
    status = 400 if alert_form.errors or hours_form.errors else 200
    response = render(request, "news/index.html", context, status=status)
    if here:
        browser.remember(response, here)  # for another 400 days
    return response


def _hours(subscription: Subscription) -> dict[str, int | None]:
    until = subscription.quiet_until
    return {
        "quiet_from": subscription.quiet_from,
        "quiet_until": USUAL_END_OF_QUIET if until is None else until,
        "digest_hour": subscription.digest_hour,
    }


def _card(channel: Channel, is_this_browser: bool) -> Card:
    tried = channel.messages.exclude(tried_at=None).exclude(status=Message.Status.WITHDRAWN)
    waiting = channel.messages.filter(status=Message.Status.WAITING)
    topics = list(waiting.values_list("topic", flat=True))
    return Card(
        channel,
        is_this_browser,
        TopicsForm(initial={"topics": channel.topics}, auto_id=f"channel-{channel.pk}-%s"),
        last=tried.order_by("tried_at").last(),
        is_testing=Message.TEST in topics,
        is_told_to_wait=channel.free_at > timezone.now() + dispatching.LONGEST_TRY,
        waiting=sum(topic in Topic.values for topic in topics),
    )


def _on_own_channel(act: Callable[[HttpRequest, Channel], str]) -> Callable[..., HttpResponse]:
    """`act` gives what to tell them. To a stranger, as to an older tab, the channel is gone."""

    @require_POST
    @login_required
    @wraps(act)
    def view(request: HttpRequest, channel_id: int) -> HttpResponse:
        try:
            if not (channel := channels.of(cast(User, request.user)).filter(pk=channel_id).first()):
                raise Refusal("That channel has been removed.")
            return _done(request, act(request, channel))
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect("news:index")

    return view


@_on_own_channel
def test(request: HttpRequest, channel: Channel) -> str:
    channels.send_test(channel)
    return ""  # its card says so, and then how it went


@_on_own_channel
def choose_topics(request: HttpRequest, channel: Channel) -> str:
    form = TopicsForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose at least one topic, or else remove the channel.")
    channels.note_browser_zone(cast(User, request.user), zone_of(request))
    channels.choose_topics(channel, form.cleaned_data["topics"])
    return "Your choices are saved."


@_on_own_channel
def remove(request: HttpRequest, channel: Channel) -> str:
    channels.remove(channel)
    return f"Nothing more goes to {channel.address}, and the portal has forgotten it."


@require_POST
@login_required
def remove_alert(request: HttpRequest, alert_id: int) -> HttpResponse:
    price_alerts.remove(cast(User, request.user), alert_id)
    return _done(request, "That alert is removed.")


def _done(request: HttpRequest, notice: str) -> HttpResponse:
    if notice:
        messages.success(request, notice)
    return redirect("news:index")
