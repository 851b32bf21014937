"""Telling someone, once, that ETH has closed above or below a price."""

from datetime import UTC, datetime
from decimal import ROUND_HALF_UP, Decimal

from django.db import transaction
from django.db.models import Max, Min, Q, QuerySet
from django.urls import reverse
from django.utils import dateformat, timezone

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.engagement.models import PriceAlert, Subscription, Topic
from apps.engagement.news import hours, outbox
from apps.market import clock, history
from apps.market.models import ClosedCandle

MOST_WAITING = 20
MOST_MET_KEPT = 20
CENT, HIGHEST = Decimal("0.01"), Decimal(1_000_000)

ABOVE, BELOW = PriceAlert.Direction.ABOVE, PriceAlert.Direction.BELOW


def draft(user: User, price: Decimal, direction: str = "") -> PriceAlert:
    """The alert that `add` would give, or its `Refusal`. Nothing is stored.

    With no `direction`, it is the one in which ETH must move to reach the price.
    """
    if not (price.is_finite() and CENT <= price <= HIGHEST):
        raise Refusal(f"Give a price from ${CENT} to ${HIGHEST:,}.")
    if direction and direction not in PriceAlert.Direction.values:
        raise Refusal("An alert is for ETH above a price, or below one.")
    if (latest := history.latest()) is None:
        raise Refusal("This world has no prices yet.")
    price = price.quantize(CENT, ROUND_HALF_UP)
    direction = direction or (BELOW if latest.close > float(price) else ABOVE)
    waiting = PriceAlert.objects.filter(user=user, met_at=None)
    if same := waiting.filter(direction=direction, price=price).first():
        return same
    alert = PriceAlert(user=user, direction=direction, price=price, read_through=latest.closes_at)
    if ClosedCandle.objects.filter(_meets(alert), pk=latest.closes_at).exists():
        raise Refusal(
            f"ETH is already {direction} {alert.price_in_words}: it is at ${latest.close:,.2f}."
        )
    if waiting.count() >= MOST_WAITING:
        raise Refusal(f"You have {MOST_WAITING} price alerts waiting. Remove one first.")
    return alert


@transaction.atomic
def add(user: User, price: Decimal, direction: str = "") -> PriceAlert:
    """Asking again for one that is waiting gives that one."""
    User.objects.select_for_update().get(pk=user.pk)  # so that two requests count in turn
    alert = draft(user, price, direction)
    if alert.pk is None:
        alert.save()
        met = PriceAlert.objects.filter(user=user).exclude(met_at=None).order_by("-met_at", "-pk")
        PriceAlert.objects.filter(pk__in=[each.pk for each in met[MOST_MET_KEPT:]]).delete()
    return alert


def remove(user: User, alert_id: int) -> None:
    PriceAlert.objects.filter(user=user, pk=alert_id).delete()


def sweep() -> None:
    """Reads every candle that has closed, so a price that came and went still counts."""
    waiting = PriceAlert.objects.filter(met_at=None)
    since = waiting.aggregate(since=Min("read_through"))["since"]
    if since is None:
        return
    unread = ClosedCandle.objects.filter(pk__gt=since)
    reach = unread.aggregate(low=Min("close"), high=Max("close"), head=Max("pk"))
    if reach["head"] is None:
        return
    unread, behind = unread.filter(pk__lte=reach["head"]), Q(read_through__gte=since)
    behind &= Q(read_through__lt=reach["head"])
    near = Q(direction=ABOVE, price__lte=reach["high"] + 1)
    near |= Q(direction=BELOW, price__gte=reach["low"] - 1)
    is_replayed = not clock.read().is_live
    with transaction.atomic():
        for alert in waiting.filter(behind, near):
            if candle := unread.filter(_meets(alert), pk__gt=alert.read_through).first():
                _meet(alert, candle, is_replayed)
        waiting.filter(behind).update(read_through=reach["head"])


def unseen() -> QuerySet[PriceAlert]:
    """Those that were met, and that no page has shown."""
    return PriceAlert.objects.filter(is_seen=False).exclude(met_at=None)


def take_unseen(user: User) -> list[PriceAlert]:
    """For a page that will show them."""
    if theirs := list(unseen().filter(user=user)):
        PriceAlert.objects.filter(pk__in=[each.pk for each in theirs]).update(is_seen=True)
    return theirs


def outcome(alert: PriceAlert) -> str:
    """Of one that was met, with its time in the current zone."""
    moment = timezone.localtime(datetime.fromtimestamp(alert.met_at or 0, UTC))
    return f"It closed at ${alert.met_price:,.2f} on {dateformat.format(moment, 'j M Y, H:i')}."


def _meet(alert: PriceAlert, candle: ClosedCandle, is_replayed: bool) -> None:
    met = {"met_at": candle.closes_at, "met_price": candle.close, "was_replayed": is_replayed}
    if not PriceAlert.objects.filter(pk=alert.pk, met_at=None).update(**met):
        return
    if subscription := Subscription.objects.filter(user=alert.user_id).first():
        alert.refresh_from_db()
        with timezone.override(hours.zone(subscription)):
            outbox.post(alert.user_id, [_news(alert)])


def _news(alert: PriceAlert) -> outbox.News:
    facts = {
        "direction": alert.direction,
        "price": str(alert.price),
        "close": f"{alert.met_price:.2f}",
        "replayed": alert.was_replayed,
    }
    path = reverse("news:index") + "#alerts"
    return outbox.News(
        f"price {alert.pk}", Topic.PRICE, alert.headline, outcome(alert), path, facts
    )


def _meets(alert: PriceAlert) -> Q:
    price = float(alert.price)
    return Q(close__gt=price) if alert.direction == ABOVE else Q(close__lt=price)
