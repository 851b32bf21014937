"""The prices that the world has lived through."""

from collections.abc import Iterable

from django.db.models import QuerySet

from apps.market.candles import Candle
from apps.market.models import ClosedCandle


def record(candles: Iterable[Candle], *, slept_through: bool = False) -> None:
    """Keep closed candles. One that is already history is never rewritten."""
    rows = (ClosedCandle(**candle._asdict(), slept_through=slept_through) for candle in candles)
    ClosedCandle.objects.bulk_create(rows, ignore_conflicts=True)


def between(after: int, until: int) -> list[Candle]:
    """The candles that closed in (after, until], oldest first."""
    return _candles(ClosedCandle.objects.all(), after, until, None)


def livable(after: int, until: int, *, limit: int | None = None) -> list[Candle]:
    """As `between`, without those that came too late to live on."""
    return _candles(ClosedCandle.objects.filter(slept_through=False), after, until, limit)


def latest() -> Candle | None:
    row = ClosedCandle.objects.order_by("closes_at").values_list(*Candle._fields).last()
    return Candle(*row) if row else None


def last_livable() -> int:
    """When the newest candle that can be lived on closed, or 0."""
    livable = ClosedCandle.objects.filter(slept_through=False).order_by("closes_at")
    return livable.values_list("closes_at", flat=True).last() or 0


def _candles(
    rows: QuerySet[ClosedCandle], after: int, until: int, limit: int | None
) -> list[Candle]:
    rows = rows.filter(closes_at__gt=after, closes_at__lte=until).order_by("closes_at")
    return [Candle(*row) for row in rows.values_list(*Candle._fields)[:limit]]
