"""The world clock: reading it, choosing its market, and moving it over replayed prices."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from apps.common.errors import Refusal
from apps.market import history
from apps.market.candles import closed_by
from apps.market.models import WorldClock
from apps.market.sources import open_prices

LONGEST_STEP_SECONDS = 3600
# A new world opens this far into its prices, so that the first Golem has a past to look at.
PAST_SECONDS = 3 * 86_400
# Real time beyond this between two steps was an outage or a wait, and is not made up.
LONGEST_CATCH_UP = timedelta(seconds=2)


def read() -> WorldClock:
    try:
        return WorldClock.objects.get()
    except WorldClock.DoesNotExist:
        raise Refusal("this world has not begun: run `bardo up` first") from None


def now() -> int:
    return read().now


def market() -> str | None:
    """The prices that this world is on, if it has begun."""
    return WorldClock.objects.values_list("market", flat=True).first()


@transaction.atomic
def start_replay(market: str, speed: int | None) -> WorldClock:
    """Begin the world on these prices, or carry it on over them from where it stands."""
    prices = open_prices(market)
    first, last = prices[0], prices[-1]
    clock = WorldClock.objects.select_for_update().first()
    if clock is None:
        past = min(PAST_SECONDS, (last.closes_at - first.opens_at) // 10)
        opening = prices[: max(1, closed_by(prices, first.opens_at + past))]
        history.record(opening)
        clock = WorldClock(id=1, now=opening[-1].closes_at)
    elif market != clock.market and last.closes_at <= clock.now:
        raise Refusal(
            f"the prices in {market} end on {datetime.fromtimestamp(last.closes_at, UTC):%Y-%m-%d},"
            f" and this world has reached {clock}: time never runs backwards"
        )
    clock.market, clock.speed, clock.paced_at = market, speed, timezone.now()
    clock.waiting_for = ""
    clock.save()
    return clock


@transaction.atomic
def step() -> bool:
    """Move replayed time on by what the speed allows. False if it stayed where it was."""
    clock = WorldClock.objects.select_for_update().get()
    prices = open_prices(clock.market)
    lived = closed_by(prices, clock.now)
    if lived == len(prices):
        wait(WorldClock.Wait.PRICES_ENDED)
        return False
    seconds = _earn_seconds(clock)
    if not seconds:
        return False
    # Nothing can happen in a gap in the prices, so nobody is made to sit through one.
    clock.now = min(max(clock.now, prices[lived].opens_at) + seconds, prices[-1].closes_at)
    clock.waiting_for = ""
    history.record(prices[lived : closed_by(prices, clock.now)])
    clock.save()
    return True


def wait(reason: WorldClock.Wait) -> None:
    if WorldClock.objects.exclude(waiting_for=reason).exists():
        WorldClock.objects.update(waiting_for=reason)


def _earn_seconds(clock: WorldClock) -> int:
    """Turn the real time since the last step into whole world seconds, keeping the change."""
    real_now = timezone.now()
    if clock.speed is None:
        clock.paced_at = real_now
        return LONGEST_STEP_SECONDS
    since = min(max(clock.paced_at, real_now - LONGEST_CATCH_UP), real_now)
    seconds = min(int((real_now - since).total_seconds() * clock.speed), LONGEST_STEP_SECONDS)
    clock.paced_at = since + timedelta(seconds=seconds / clock.speed)
    return seconds
