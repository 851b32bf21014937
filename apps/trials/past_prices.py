"""The prices that a trial may use: only those that the world has already reached."""

from datetime import UTC, datetime
from typing import NamedTuple

from apps.golems.mind.protocol.terms import DAY
from apps.market import clock, history
from apps.market.candles import Candle, closed_by
from apps.market.models import ClosedCandle
from apps.market.sources import DEMO, open_prices
from apps.trials.models import Trial

# Known without unpacking the year, which a page should not have to do.
RECORDED_YEAR = tuple(int(datetime(year, 1, 1, tzinfo=UTC).timestamp()) for year in (2024, 2025))
# A newborn looks back over three days if it can. With under one, it has no idea what is usual.
LEAST_WARMUP_SECONDS = DAY


class Stretch(NamedTuple):
    """Whole days that can be tried on, from midnight UTC to midnight UTC."""

    prices: str
    starts_at: int
    ends_at: int

    @property
    def days(self) -> int:
        return (self.ends_at - self.starts_at) // DAY


def stretches() -> list[Stretch]:
    """The world's own past, and the recorded year once the world has left all of it behind."""
    world, found = clock.read(), []
    if first := ClosedCandle.objects.order_by("closes_at").first():
        found.append(_whole_days(Trial.Prices.WORLD, first.opens_at, world.now))
    if world.now >= RECORDED_YEAR[1]:
        found.append(_whole_days(Trial.Prices.RECORDED, *RECORDED_YEAR))
    return [stretch for stretch in found if stretch.days > 0]


def has_prices(stretch: Stretch, starts_at: int, days: int) -> bool:
    """Whether each day has some, as has the day before. A world that went live has a long gap."""
    if stretch.prices == Trial.Prices.RECORDED:
        return True
    return all(
        ClosedCandle.objects.filter(closes_at__gt=dawn, closes_at__lte=dawn + DAY).exists()
        for dawn in range(starts_at - DAY, starts_at + days * DAY, DAY)
    )


def candles(prices: str, after: int, until: int) -> list[Candle]:
    """Those that closed in (after, until]."""
    if prices == Trial.Prices.WORLD:
        return history.between(after, until)
    year = open_prices(DEMO)
    return year[closed_by(year, after) : closed_by(year, until)]


def _whole_days(prices: str, opens_at: int, closes_at: int) -> Stretch:
    ready = opens_at + LEAST_WARMUP_SECONDS
    return Stretch(prices, ready + -ready % DAY, closes_at - closes_at % DAY)
