"""A world that follows an exchange. Its time is the close of the newest candle."""

import logging
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from apps.common import locks
from apps.market import clock, exchange, history, live_yields
from apps.market.exchange import INTERVAL_SECONDS, FeedError
from apps.market.models import PriceFeed, WorldClock, YieldFeed
from apps.market.sources import LIVE

logger = logging.getLogger(__name__)

# An exchange may still be adding trades to a candle just after it closes.
SETTLING_SECONDS = 5
# After this long with no answer there is an outage, and nobody is made to live what it hid.
STALE_SECONDS = 180
# An exchange that answers may still publish its candles minutes late. Up to this, they are lived.
LONGEST_LAG_SECONDS = 900
RETRY_SECONDS = 10
RATE_LIMITED_SECONDS = 60
LONGEST_RETRY_SECONDS = 300


def start() -> None:
    """Begin or carry on live. Only a world that is live already may start without its feed."""
    exchange.symbol()
    live_yields.check_settings()
    YieldFeed.objects.update(next_poll_at=timezone.now())
    world = WorldClock.objects.first()
    if world and world.is_live:
        PriceFeed.objects.update(next_poll_at=timezone.now())
    elif not _catch_up(STALE_SECONDS):
        raise FeedError(f"{settings.EXCHANGE} has no {settings.EXCHANGE_SYMBOL} candles new enough")


def poll_if_due() -> None:
    """Ask once a candle, and less often for as long as the exchange fails."""
    exchange.warm_up()
    if _due_feed():
        with locks.attempt("price-feed") as is_ours:
            # Looked at again, since another worker may just have asked.
            if is_ours and (feed := _due_feed()):
                _poll(feed)


def _due_feed() -> PriceFeed | None:
    feed, _ = PriceFeed.objects.get_or_create(
        exchange=settings.EXCHANGE, defaults={"next_poll_at": timezone.now()}
    )
    return feed if feed.next_poll_at <= timezone.now() else None


def _poll(feed: PriceFeed) -> None:
    try:
        _catch_up(_lateness_allowed(feed))
    except FeedError as error:
        logger.warning("%s", error)
        least = RATE_LIMITED_SECONDS if error.rate_limited else RETRY_SECONDS
        wait = min(least * 2 ** min(feed.failures, 8), LONGEST_RETRY_SECONDS)
        feed.failures, feed.last_error = feed.failures + 1, str(error)
        feed.next_poll_at = timezone.now() + timedelta(seconds=wait)
    else:
        next_close = datetime.fromtimestamp(clock.now() + INTERVAL_SECONDS + SETTLING_SECONDS, UTC)
        feed.failures, feed.last_error, feed.answered_at = 0, "", timezone.now()
        feed.next_poll_at = max(next_close, timezone.now() + timedelta(seconds=RETRY_SECONDS))
    feed.save()
    if timezone.now().timestamp() - clock.now() > _lateness_allowed(feed):
        clock.wait(WorldClock.Wait.FEED_STALE)


def _lateness_allowed(feed: PriceFeed) -> int:
    recently = timezone.now() - timedelta(seconds=STALE_SECONDS)
    is_answering = feed.answered_at is not None and feed.answered_at >= recently
    return LONGEST_LAG_SECONDS if is_answering else STALE_SECONDS


def _catch_up(lateness_allowed: int) -> bool:
    wall = int(timezone.now().timestamp())
    world = WorldClock.objects.first()
    after = max(wall - clock.PAST_SECONDS, world.now if world else 0)
    candles = exchange.closed_candles(after=after, until=wall - SETTLING_SECONDS)
    with transaction.atomic():
        world = WorldClock.objects.select_for_update().first() or WorldClock(id=1, now=0)
        candles = [each for each in candles if each.closes_at > world.now]
        if not candles:
            return False
        fresh = wall - lateness_allowed
        history.record((each for each in candles if each.closes_at < fresh), slept_through=True)
        history.record(
            (each for each in candles if each.closes_at >= fresh), slept_through=world.is_paused
        )
        world.now, world.market, world.speed = candles[-1].closes_at, LIVE, 1
        world.pool, world.rates, world.auto, world.paced_at = "", "", "", timezone.now()
        world.stop_waiting()
        world.save()
    return True
