"""A Golem's front page."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from apps.accounts import preferences
from apps.accounts.models import User
from apps.common.page_refresh import is_refresh
from apps.engagement.checkin import anomalies, reviews
from apps.engagement.checkin.absence import HIGHLIGHTS, absence
from apps.engagement.checkin.upcoming_firsts import prospects
from apps.events.models import GolemEvent
from apps.golems import stored_records
from apps.golems.mind.protocol.confidence import effective_confidence
from apps.golems.mind.protocol.events.life import DayEnded, Tick
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.records import Dream, Entry, Hour
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem, Intent
from apps.golems.status import status_of
from apps.market import clock
from apps.nfts import artworks
from apps.portal.achievements import badges
from apps.portal.hearth import tips
from apps.portal.hearth.forms import DismissalForm
from apps.portal.hearth.recent_ticks import RING_TICKS, tick_summary
from apps.portal.layout.access import anyone
from apps.portal.layout.golem_pages import golem_page
from apps.portal.layout.visit_tracking import greeting_review, visit_of
from apps.portal.log.event_feed import FeedItem, feed_items

EVENTS_SHOWN = 6
HEADLINE_SECONDS = DAY // 12
INSIGHTS_SHOWN = 2
TOKENS_SHOWN = 6
TRENDS = ("price", "accuracy", "economic", "epistemic", "stochastic")


@require_safe
@anyone
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    owner, visit = golem.is_owned_by(request.user), visit_of(request, golem)
    events = GolemEvent.objects.filter(golem_id=golem.pk).seen_by(owner=owner).order_by("-sequence")
    # A day's card has a place of its own.
    notable = events.notable().exclude(type=DayEnded.type)
    latest = feed_items(notable[: EVENTS_SHOWN + HIGHLIGHTS], owner=owner)
    context: dict[str, Any] = {
        "visit": visit,
        "feed_items": latest[:EVENTS_SHOWN],
        "headline": _headline(latest[:EVENTS_SHOWN]),
        "tokens": artworks.minted_tokens().filter(golem=golem)[:TOKENS_SHOWN],
        "minting": golem.intents.filter(kind="mint", status=Intent.Status.PENDING).exists(),
    }
    if golem.is_alive:
        context["tick_summary"] = tick_summary(
            list(events.filter(type=Tick.type)[:RING_TICKS]), owner=owner
        )
    else:
        context["testament"] = stored_records.one(golem.pk, Testament, 1)
        context["shows_words"] = badges.open_last_words(request.user, golem)
        context["heir"] = (
            Golem.objects.seen_by(request.user).filter(parent=golem).only("name").first()
        )
    if owner or "dreams" in golem.shared:
        context["dream"] = next(iter(stored_records.newest(golem.pk, Dream, 1)), None)
    if visit and (away := absence(golem.pk, visit)):
        told = feed_items((event for event, _ in away.highlights), owner=True)
        summed_up = {event.pk for event, _ in away.highlights}
        rest = [each for each in latest if each.event.pk not in summed_up]
        context["feed_items"] = rest[:EVENTS_SHOWN]
        context["away"] = away
        context["highlights"] = zip(told, (more for _, more in away.highlights), strict=True)
    if owner and golem.is_alive:
        context |= _for_its_owner(golem)
        # It holds still while the page is open, so a refresh need not work it out.
        if not is_refresh(request):
            context["tip"] = tips.tip_for(cast(User, request.user), golem)
        context["review"] = visit and greeting_review(request, golem, visit)
    return golem_page(request, golem, "hearth/index.html", **context)


@require_POST
@login_required
def dismiss_tip(request: HttpRequest) -> HttpResponse:
    owner, form = cast(User, request.user), DismissalForm(request.POST)
    if not form.is_valid():
        return redirect("my_golems:index")
    preferences.dismiss_tip(owner, form.cleaned_data["tip"])
    return redirect("hearth:index", form.cleaned_data["golem"])


def _headline(latest: list[FeedItem]) -> FeedItem | None:
    """The weightiest of what has happened within two hours of the last thing."""
    recent = [each for each in latest if latest[0].event.at - each.event.at <= HEADLINE_SECONDS]
    weighty = (each for each in recent if each.event.payload.toast_urgency() != "normal")
    return next(weighty, latest[0]) if latest else None


def _for_its_owner(golem: Golem) -> dict[str, Any]:
    hours = stored_records.newest(golem.pk, Hour, anomalies.HOURS_READ)[::-1]
    unusual = anomalies.anomalies(golem, hours)
    insights = stored_records.newest(
        golem.pk, Entry, INSIGHTS_SHOWN, type="insight", status__in=["tentative", "active"]
    )
    return {
        "status": status_of(golem, clock.read()),
        "anomalies": unusual,
        "unusual": {anomaly.subject for anomaly in unusual},
        "trends": {name: [getattr(hour, name) for hour in hours] for name in TRENDS},
        "prospects": prospects(golem.vitals),
        "card": reviews.latest_card(golem),
        "weeks": reviews.whole_weeks(golem),
        "insights": [
            (entry, effective_confidence(entry, golem.vitals.age_seconds)) for entry in insights
        ],
    }
