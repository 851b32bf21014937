"""The prices, pool rows and lending rates that the world has lived through."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from apps.market.candles import Candle, Span
from apps.market.models import ClosedCandle, PoolReading, RateReading
from apps.market.series import Series
from apps.market.yields import PoolRow, RateRow, YieldRow, merged

_DAY = 86_400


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


def series(after: int, until: int) -> Series:
    """As `between`, for a long time."""
    rows = ClosedCandle.objects.filter(closes_at__gt=after, closes_at__lte=until)
    return Series.of(rows.order_by("closes_at").values_list(*Candle._fields).iterator())


def span() -> Span | None:
    """From the first candle to the last."""
    opens_at = ClosedCandle.objects.order_by("pk").values_list("opens_at", flat=True).first()
    last = latest()
    return Span(opens_at, last.closes_at) if last and opens_at is not None else None


def spans(longest_gap: int) -> list[Span]:
    """`span`, split at longer gaps. It looks only around midnights, so give it a day or more."""
    if (whole := span()) is None:
        return []
    candles = ClosedCandle.objects.order_by("pk")
    midnights = range(whole.starts_at + _DAY - whole.starts_at % _DAY, whole.ends_at, _DAY)
    known = set(candles.filter(pk__in=midnights).values_list("pk", flat=True))
    found, looked_until = [whole], 0
    for midnight in midnights:
        if midnight not in known and midnight > looked_until:
            before = candles.filter(pk__lt=midnight).values_list("pk", flat=True)
            ends_at = before.last() or midnight
            looked_until = candles.filter(pk__gt=midnight).values_list("opens_at", flat=True)[0]
            if looked_until - ends_at > longest_gap:
                found[-1:] = Span(found[-1].starts_at, ends_at), Span(looked_until, whole.ends_at)
    return found


def latest() -> Candle | None:
    row = ClosedCandle.objects.order_by("closes_at").values_list(*Candle._fields).last()
    return Candle(*row) if row else None


def last_livable() -> int:
    """When the newest candle that can be lived on closed, or 0."""
    livable = ClosedCandle.objects.filter(slept_through=False).order_by("closes_at")
    return livable.values_list("closes_at", flat=True).last() or 0


def record_yields(rows: Sequence[YieldRow]) -> None:
    """With the clock locked, and only rows later than every candle that was stored before."""
    PoolReading.objects.bulk_create(
        PoolReading(**row._asdict()) for row in rows if isinstance(row, PoolRow)
    )
    RateReading.objects.bulk_create(
        RateReading(**row._asdict()) for row in rows if isinstance(row, RateRow)
    )


def forget_yields_after(time: int) -> None:
    PoolReading.objects.filter(at__gt=time).delete()
    RateReading.objects.filter(at__gt=time).delete()


def yields_between(after: int, until: int) -> Sequence[YieldRow]:
    """The pool rows and rates that became known in (after, until], oldest first."""
    pool = PoolReading.objects.filter(at__gt=after, at__lte=until).values_list(*PoolRow._fields)
    rates = RateReading.objects.filter(at__gt=after, at__lte=until).values_list(*RateRow._fields)
    return merged(map(PoolRow._make, pool), map(RateRow._make, rates))


def yields_with(candles: Sequence[Candle], after: int) -> Sequence[YieldRow]:
    """Those known by the last of these candles. Later ones may not have been stored yet."""
    return yields_between(after, candles[-1].closes_at) if candles else ()


def first_pool_row() -> PoolRow | None:
    row = PoolReading.objects.order_by("at").values_list(*PoolRow._fields).first()
    return PoolRow(*row) if row else None


def last_pool_row(until: int) -> PoolRow | None:
    rows = PoolReading.objects.filter(at__lte=until).order_by("at")
    return PoolRow(*row) if (row := rows.values_list(*PoolRow._fields).last()) else None


def last_rate(until: int) -> RateRow | None:
    rows = RateReading.objects.filter(at__lte=until).order_by("at")
    return RateRow(*row) if (row := rows.values_list(*RateRow._fields).last()) else None


def _candles(
    rows: QuerySet[ClosedCandle], after: int, until: int, limit: int | None
) -> list[Candle]:
    rows = rows.filter(closes_at__gt=after, closes_at__lte=until).order_by("closes_at")
    return [Candle(*row) for row in rows.values_list(*Candle._fields)[:limit]]
