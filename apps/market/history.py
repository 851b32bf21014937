"""The prices that the world has lived through."""

from collections.abc import Iterable

from apps.market.candles import Candle
from apps.market.models import ClosedCandle


def record(candles: Iterable[Candle]) -> None:
    """Keep closed candles. One that is already history is never rewritten."""
    rows = (ClosedCandle(**candle._asdict()) for candle in candles)
    ClosedCandle.objects.bulk_create(rows, ignore_conflicts=True)


def between(after: int, until: int, *, limit: int | None = None) -> list[Candle]:
    """The candles that closed in (after, until], oldest first."""
    rows = ClosedCandle.objects.filter(closes_at__gt=after, closes_at__lte=until)
    return [Candle(*row) for row in rows.order_by("closes_at").values_list(*Candle._fields)[:limit]]


def latest() -> Candle | None:
    row = ClosedCandle.objects.order_by("closes_at").values_list(*Candle._fields).last()
    return Candle(*row) if row else None
