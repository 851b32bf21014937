"""Quiet hours and mornings, by the owner's own clock."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from apps.engagement.models import Subscription


def zone(subscription: Subscription) -> ZoneInfo:
    return ZoneInfo(subscription.user.time_zone or subscription.browser_zone)


def is_quiet(subscription: Subscription, moment: datetime) -> bool:
    return _is_quiet_hour(subscription, moment.astimezone(zone(subscription)).hour)


def morning_hour(subscription: Subscription) -> int:
    """A digest that would fall in quiet hours is written when they end, so that it is fresh."""
    hour, until = subscription.digest_hour, subscription.quiet_until
    return until if until is not None and _is_quiet_hour(subscription, hour) else hour


def last_morning(subscription: Subscription, moment: datetime) -> datetime:
    theirs = zone(subscription)
    today = moment.astimezone(theirs).date()
    morning = datetime.combine(today, time(morning_hour(subscription)), theirs)
    return morning if morning.astimezone(UTC) <= moment else morning - timedelta(days=1)


def next_quarter_hour(moment: datetime) -> datetime:
    """In every time zone, an hour begins on one of UTC's quarters."""
    hour = moment.replace(minute=0, second=0, microsecond=0)
    return hour + timedelta(minutes=15 * (moment.minute // 15 + 1))


def _is_quiet_hour(subscription: Subscription, hour: int) -> bool:
    start, end = subscription.quiet_from, subscription.quiet_until
    return start is not None and end is not None and (hour - start) % 24 < (end - start) % 24
