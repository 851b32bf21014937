"""The eight leaderboards: opt-in, taken each Friday, and closed to Residents."""

from bisect import bisect_left
from itertools import groupby
from typing import NamedTuple

from django.db.models import Avg, Count, Exists, OuterRef, Q, QuerySet

from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem
from apps.world import scores
from apps.world.models import Commons, Member, Placing

WEEK = 7 * DAY
REMEMBERED_SECONDS = 90 * DAY  # how long the dead stay on
MOST_AT_ONCE = 50
LEAST_IN_A_CLADE = 2

_WINDOWS = {window: f"{window} days" for window in scores.WINDOWS} | {scores.LIFE: "Whole life"}
_CLADE_WINDOWS = ("30", scores.LIFE)
_BANDS = {str(band): f"From ${band:,}" for band in scores.BANDS}


class Board(NamedTuple):
    title: str
    measure: str
    unit: str
    layout: str  # of a value
    divisions: dict[str, str]


class Place(NamedTuple):
    placing_id: int
    golem_id: int | None
    rank: int
    movement: int | None  # upwards; None for a newcomer


def _windows(*names: str) -> dict[str, str]:
    return {name: _WINDOWS[name] for name in names}


_SCALED = "Purses are ranked in bands, and each figure is scaled down to its band's smallest purse."
_DISCOUNTED = "Weeks of it are mostly luck, so its score counts a year at zero as well."
BOARDS = {
    "performance": Board(
        "Performance",
        f"Its Sharpe ratio beyond interest, from hourly returns. {_DISCOUNTED}",
        "Score",
        "{:.2f}",
        _WINDOWS,
    ),
    "alpha": Board(
        "Alpha",
        "Its return, less that of buying ETH and holding it.",
        "Over holding",
        "{:+.1%}",
        _WINDOWS,
    ),
    "longevity": Board(
        "Longevity", f"Days lived before it was ever fed. {_SCALED}", "Days", "{:.1f}", _BANDS
    ),
    "knowledge": Board(
        "Knowledge",
        "Beliefs of its own for each day lived. One that prices or profit bore out weighs more.",
        "A day",
        "{:.1f}",
        _windows(scores.LIFE),
    ),
    "resilience": Board(
        "Resilience",
        f"Climbs out of Conservation or worse, before it was ever fed. {_SCALED}",
        "Climbs",
        "{:.1f}",
        _BANDS,
    ),
    "dreams": Board(
        "Dream Quality",
        "The share of its dreamed guesses that prices validated, once ten have been decided.",
        "Came true",
        "{:.0%}",
        _windows(*scores.DREAM_WINDOWS),
    ),
    "legacy": Board(
        "Legacy",
        f"Golems that have validated or acted on what it learned. {_SCALED}",
        "Golems",
        "{:.1f}",
        _BANDS,
    ),
    "clade": Board(
        "Clade",
        f"The mean Sharpe ratio of a clade's entrants, when it has two or more. {_DISCOUNTED}",
        "Score",
        "{:.2f}",
        _windows(*_CLADE_WINDOWS),
    ),
}


def last_friday(now: int) -> int:
    """Midnight UTC. Day 0 of Unix time was a Thursday."""
    return now - (now - DAY) % WEEK


def entrants() -> QuerySet[Golem]:
    return Golem.objects.filter(shares_leaderboards=True, hidden=False, owner__isnull=False)


def standings(friday: int, board: str) -> QuerySet[Placing]:
    """One who has left since Friday is gone at once. `table` closes the gap in the ranks."""
    placings = Placing.objects.filter(friday=friday, board=board)
    if board == "clade":
        placings = placings.filter(Exists(entrants().filter(member__clade=OuterRef("clade"))))
    else:
        left = Golem.objects.filter(Q(shares_leaderboards=False) | Q(hidden=True))
        placings = placings.exclude(golem__in=left)
    return placings.order_by("rank", "pk")


def table(placings: QuerySet[Placing]) -> list[Place]:
    """One division's standings, ranked now and a week before among those who are still there."""
    rows = list(placings.values_list("pk", "golem_id", "rank", "previous"))
    now = sorted(rank for _, _, rank, _ in rows if rank)
    before = sorted(previous for *_, previous in rows if previous)
    places = []
    for pk, golem_id, rank, previous in rows:
        ahead = bisect_left(now, rank or 0)
        movement = bisect_left(before, previous) - ahead if previous else None
        places.append(Place(pk, golem_id, ahead + 1, movement))
    return places


def advance(now: int) -> None:
    """Score a few more entrants, and rank them once none is left. The old boards show meanwhile."""
    friday, commons = last_friday(now), Commons.objects.get()
    if commons.ranked_at >= friday:
        return
    waiting = entrants().filter(
        Q(died_at=None) | Q(died_at__gt=now - REMEMBERED_SECONDS), member__measured_at__lt=friday
    )
    batch = list(waiting.with_vitals().select_related("member")[:MOST_AT_ONCE])  # type: ignore[attr-defined]
    Placing.objects.bulk_create(
        Placing(friday=friday, golem=golem, clade_id=golem.member.clade_id, **score._asdict())
        for golem in batch
        for score in scores.of(golem, now)
    )
    Member.objects.filter(golem__in=batch).update(measured_at=friday)
    if len(batch) < MOST_AT_ONCE:
        _score_clades(friday)
        _rank(friday, commons.ranked_at)
        Placing.objects.filter(friday__lt=friday).delete()
        Commons.objects.update(ranked_at=friday)


def _score_clades(friday: int) -> None:
    sharpes = Placing.objects.filter(
        friday=friday, board="performance", division__in=_CLADE_WINDOWS
    )
    means = sharpes.values("clade_id", "division").annotate(
        # Its entrants met one market, so more of them is no longer a measurement.
        mean=Avg("value"),
        mean_seconds=Avg("seconds"),
        size=Count("pk"),
    )
    Placing.objects.bulk_create(
        Placing(
            friday=friday,
            board="clade",
            division=row["division"],
            clade_id=row["clade_id"],
            value=row["mean"],
            seconds=round(row["mean_seconds"]),
        )
        for row in means.filter(size__gte=LEAST_IN_A_CLADE)
    )


def _rank(friday: int, before: int) -> None:
    """Equal figures share a rank."""
    who = ("board", "division", "golem_id", "clade_id")
    earlier = Placing.objects.filter(friday=before).values_list("rank", *who)
    previous = {tuple(key): rank for rank, *key in earlier}
    placings = sorted(
        Placing.objects.filter(friday=friday),
        key=lambda each: (each.board, each.division, -each.score),
    )
    for _, table in groupby(placings, lambda each: (each.board, each.division)):
        ranks: dict[float, int] = {}
        for place, each in enumerate(table, 1):
            each.rank = ranks.setdefault(round(each.score, 6), place)
            each.previous = previous.get(tuple(getattr(each, name) for name in who))
    # An upsert, since `bulk_update` costs more for each row the more rows it is given.
    Placing.objects.bulk_create(
        placings, update_conflicts=True, unique_fields=["id"], update_fields=["rank", "previous"]
    )
