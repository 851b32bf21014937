"""The prices that a trial may use: only those that the world has already reached."""

from typing import NamedTuple

from apps.golems.mind.protocol.terms import DAY
from apps.market import clock, past
from apps.market.candles import Span
from apps.market.recorded import recorded_prices, recorded_yields
from apps.market.yields import rows_between
from apps.trials.models import Trial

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
    """The world's own past, and any recorded period that it has left behind and not lived."""
    own, now = past.spans(), clock.now()
    found = [_whole_days(Trial.Prices.WORLD, span) for span in own]
    for span in recorded_prices().spans(DAY):
        is_own = any(start <= span.starts_at and span.ends_at <= end for start, end in own)
        if span.ends_at <= now and not is_own:
            found.append(_whole_days(Trial.Prices.RECORDED, span))
    return [stretch for stretch in found if stretch.days > 0]


def market(prices: str, after: int, until: int) -> past.Past:
    """The candles that closed in (after, until], and the rows that were known with them."""
    if prices == Trial.Prices.WORLD:
        return past.read(after, until)
    candles = recorded_prices().between(after, until)
    return past.Past(candles, rows_between(recorded_yields(), after, until))


def _whole_days(prices: str, span: Span) -> Stretch:
    ready = span.starts_at + LEAST_WARMUP_SECONDS
    return Stretch(prices, ready + -ready % DAY, span.ends_at - span.ends_at % DAY)
