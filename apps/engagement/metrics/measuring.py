"""The health of owners' engagement, each signal beside the range that is thought healthy."""

from bisect import bisect_right
from datetime import UTC, datetime, timedelta
from math import inf
from statistics import median
from typing import NamedTuple

from django.db.models import F, Max, Min, Q
from django.utils import timezone

from apps.engagement.models import Farewell, Occasion, Visit

WINDOW = timedelta(days=30)
VISITS_SHOWN = 20

FirstAndLastVisit = tuple[datetime, datetime]


class Metric(NamedTuple):
    name: str
    method: str
    value: float | None
    basis: str
    layout: str = "{:.0%}"
    least: float | None = None
    most: float = inf

    @property
    def shown(self) -> str:
        return self.layout.format(self.value).replace("-", "−")

    @property
    def target(self) -> str:
        if self.least is None:
            return ""
        least = self.layout.format(self.least)
        return (
            f"over {least}" if self.most == inf else f"{least} to {self.layout.format(self.most)}"
        )

    @property
    def is_healthy(self) -> bool:
        if self.value is None or self.least is None:
            return False
        if self.most == inf:
            return self.value > self.least
        return self.least <= self.value <= self.most


def measure() -> list[Metric]:
    now = timezone.now()
    visits = list(Visit.objects.filter(began_at__gte=now - WINDOW))
    by_owner = Visit.objects.values("owner_key")
    spans: list[FirstAndLastVisit] = list(
        by_owner.annotate(first=Min("began_at"), last=Max("seen_at")).values_list("first", "last")
    )
    visitors = {visit.owner_key for visit in visits}
    kind = Occasion.Kind
    return [
        *_days(visits, spans, now),
        _length("Length of a check-in", [v for v in visits if not v.saw_world], 45, 120),
        _length("Length of a visit to the world", [v for v in visits if v.saw_world], 180, 300),
        _answered(
            "Dreams seen within 4 hours",
            "The owner opened its Hearth or its dreams.",
            kind.DREAM, timedelta(hours=4), 0.6,
        ),
        _answered("Declining Golems fed", "Fed at any time after.", kind.DECLINE, None, None),
        _answered(
            "Deaths with an heir within 48 hours",
            "Retirements are left out.",
            kind.DEATH, timedelta(hours=48), 0.3,
        ),
        _answered(
            "Changes of age seen live", "One of its pages was in view.", kind.NEW_AGE, None, 0.4
        ),
        _share(
            "Owners who use the world pages",
            "Of those who visited.",
            len({visit.owner_key for visit in visits if visit.saw_world}), len(visitors), 0.2,
        ),
        _retention(spans, now, days=7, least=0.7),
        _retention(spans, now, days=30, least=0.6),
        _promoters(now),
    ]  # fmt: skip


def latest_visits() -> list[Visit]:
    return list(Visit.objects.order_by("-began_at")[:VISITS_SHOWN])


def _share(name: str, method: str, part: int, whole: int, least: float | None) -> Metric:
    value = part / whole if whole else None
    return Metric(name, method, value, f"{part:,} of {whole:,}", least=least)


def _days(visits: list[Visit], spans: list[FirstAndLastVisit], now: datetime) -> list[Metric]:
    present = {(visit.owner_key, visit.began_at.astimezone(UTC).date()) for visit in visits}
    arrivals = sorted(first.date() for first, _ in spans)
    days = ((now - timedelta(days=back)).date() for back in range(WINDOW.days + 1))
    possible = sum(bisect_right(arrivals, day) for day in days)
    daily = "Days with a visit, of all days since each owner's first. Days are UTC."
    each_day = len(visits) / len(present) if present else None
    return [
        _share("Owners who visit each day", daily, len(present), possible, 0.4),
        Metric(
            "Visits a day",
            "On days with one. A visit ends after 30 idle minutes.",
            each_day, f"of {len(visits):,} visits", "{:.1f}", 2, 4,
        ),
    ]  # fmt: skip


def _length(name: str, visits: list[Visit], least: int, most: int) -> Metric:
    value = median(visit.seconds for visit in visits) if visits else None
    method = "The median, to the last time that a page was in view."
    return Metric(name, method, value, f"of {len(visits):,} visits", "{:.0f} s", least, most)


def _answered(
    name: str, method: str, kind: Occasion.Kind, within: timedelta | None, least: float | None
) -> Metric:
    now = timezone.now()
    occasions = Occasion.objects.filter(kind=kind, came_at__gte=now - WINDOW)
    answered = Q(answered_at__isnull=False)
    if within:
        # Counted only once its time is up, or quick answers would be all that showed.
        occasions = occasions.filter(came_at__lte=now - within)
        answered = Q(answered_at__lte=F("came_at") + within)
        method += " Counted when that time is up."
    return _share(name, method, occasions.filter(answered).count(), occasions.count(), least)


def _retention(spans: list[FirstAndLastVisit], now: datetime, *, days: int, least: float) -> Metric:
    long = timedelta(days=days)
    stays = [last - first for first, last in spans if now - first >= long]
    method = "Came back that long or longer after a first visit. Of all time."
    kept = sum(stay >= long for stay in stays)
    return _share(f"Retention at {days} days", method, kept, len(stays), least)


def _promoters(now: datetime) -> Metric:
    answers = Farewell.objects.filter(given_at__gte=now - WINDOW)
    scores = list(answers.values_list("score", flat=True))
    net = sum(score >= 9 for score in scores) - sum(score <= 6 for score in scores)
    return Metric(
        "Net promoter score of a death",
        "One optional question on the memorial: the share who answer 9 or 10, less that of 0 to 6.",
        100 * net / len(scores) if scores else None, f"of {len(scores):,} answers", "{:.0f}", 40,
    )  # fmt: skip
