"""Whether the pool and the lending market are open now, and if not, why.

`history.yields_between` gives their rows.
"""

from datetime import UTC, datetime
from typing import Generic, NamedTuple, TypeVar

from apps.market import clock, history, live_yields, recorded
from apps.market.candles import Span
from apps.market.models import WorldClock, YieldFeed
from apps.market.sources import DEMO
from apps.market.yields import FRESH_SECONDS, PoolRow, RateRow

Row = TypeVar("Row", PoolRow, RateRow)


class Venue(NamedTuple, Generic[Row]):
    row: Row | None  # the newest, while the venue is open
    why_closed: str  # a sentence that anyone may read. Empty while it is open.
    credit: str  # whose record it is, if it ships with the portal

    @property
    def is_open(self) -> bool:
        return self.row is not None


class Venues(NamedTuple):
    pool: Venue[PoolRow]
    lending: Venue[RateRow]


class _Kind(NamedTuple):
    venue: YieldFeed.Venue
    record: str
    recorded_span: Span
    credit: str


_POOL = _Kind(live_yields.POOL, "pool", recorded.POOL_SPAN, recorded.POOL_CREDIT)
_LENDING = _Kind(live_yields.LENDING, "lending rate", recorded.RATES_SPAN, recorded.RATES_CREDIT)


def status() -> Venues:
    """As a Golem finds them at the newest candle."""
    world, candle = clock.read(), history.latest()
    now = candle.closes_at if candle else world.now
    return Venues(
        _venue(_POOL, history.last_pool_row(now), world, world.pool, now),
        _venue(_LENDING, history.last_rate(now), world, world.rates, now),
    )


def credits(world: WorldClock) -> list[str]:
    """For the recorded venues that this world runs on."""
    files = ((_POOL, world.pool), (_LENDING, world.rates))
    return [kind.credit for kind, file in files if world.market == DEMO and not file]


def _venue(kind: _Kind, row: Row | None, world: WorldClock, file: str, now: int) -> Venue[Row]:
    is_recorded = world.market == DEMO and not file
    credit = kind.credit if is_recorded else ""
    if row and now - row.at <= FRESH_SECONDS:
        return Venue(row, "", credit)
    if world.is_live:
        why = _why_closed_live(kind)
    elif not (file or is_recorded):
        why = f"These prices came with no record of a {kind.record}."
    elif is_recorded and now < kind.recorded_span.starts_at:
        why = f"The record of the {kind.record} begins on {_day(kind.recorded_span.starts_at)}."
    elif is_recorded and now > kind.recorded_span.ends_at:
        why = f"The record of the {kind.record} ended on {_day(kind.recorded_span.ends_at)}."
    elif row:
        why = f"The record of the {kind.record} has had no row since {_minute(row.at)}."
    else:
        why = f"This world has not yet reached a record of the {kind.record}."
    return Venue(None, why, credit)


def _why_closed_live(kind: _Kind) -> str:
    if kind.venue not in live_yields.named():
        return f"The operator has named no {kind.record} to follow."
    if feed := YieldFeed.objects.filter(venue=kind.venue, failures__gt=0).first():
        return f"The {kind.record} cannot be read: {feed.last_error}."
    if kind is _LENDING:
        return "The lending rate is known only once its first hour has been measured."
    return "The pool is about to be read."


def _day(time: int) -> str:
    moment = datetime.fromtimestamp(time, UTC)
    return f"{moment.day} {moment:%b %Y}"


def _minute(time: int) -> str:
    return f"{_day(time)} {datetime.fromtimestamp(time, UTC):%H:%M} UTC"
