"""Which events leave a mark on a Spectre, and which marks it is born with."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from apps.events import log
from apps.events.models import GolemEvent
from apps.events.schema import Payload
from apps.golems import mind, stored_records
from apps.golems.looks import add_mark
from apps.golems.mind.protocol.events.conduct import Swapped
from apps.golems.mind.protocol.events.learning import (
    BeliefRevised,
    EntryNews,
    HeuristicFormed,
    InsightFormed,
)
from apps.golems.mind.protocol.events.life import Booted, PhaseChanged, RegimeChanged
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem, Mark
from apps.golems.spectre.look import MarkKind, pattern_of

HEURISTICS_FOR_REGALIA = 10
WINS_FOR_RADIANCE = 100
MOST_CRASH_SCARS = 4
# A crisis comes and goes several times in one crash.
SECONDS_BETWEEN_CRASHES = 3 * DAY

_BIRTHMARKS = {"common": 0, "uncommon": 1, "rare": 2, "epic": 2, "legendary": 2}


class EarnedMark(NamedTuple):
    key: str
    kind: MarkKind
    reason: str
    occasion: Callable[[Payload], bool]  # asked of every event, so it reads nothing
    deserved: Callable[[GolemEvent], bool] = lambda _: True


def _entry_id(event: GolemEvent) -> int:
    return cast(EntryNews, event.payload).entry_id


def _has_enough_heuristics(event: GolemEvent) -> bool:
    heuristics = stored_records.rows(event.golem_id, Entry, type="heuristic")
    return heuristics.filter(number__lte=_entry_id(event)).count() >= HEURISTICS_FOR_REGALIA


def _is_about_a_link(event: GolemEvent) -> bool:
    links = stored_records.rows(event.golem_id, Entry, type="causal_link")
    return links.filter(number=_entry_id(event)).exists()


def _has_enough_wins(event: GolemEvent) -> bool:
    wins = GolemEvent.objects.filter(
        golem_id=event.golem_id,
        routine=False,
        sequence__lte=event.sequence,
        type=Swapped.type,
        data__pnl__gt=0,
    )
    return wins.exclude(data__pnl=None).count() >= WINS_FOR_RADIANCE


def _is_a_new_crash(event: GolemEvent) -> bool:
    scars = Mark.objects.filter(golem_id=event.golem_id, key__startswith="crash")
    return not scars.filter(at__gt=event.at - SECONDS_BETWEEN_CRASHES).exists()


EARNINGS = (
    EarnedMark(
        "insight", "marking", "Its first insight", lambda news: isinstance(news, InsightFormed)
    ),
    EarnedMark(
        "heuristics",
        "regalia",
        "Its tenth heuristic",
        lambda news: isinstance(news, HeuristicFormed),
        _has_enough_heuristics,
    ),
    EarnedMark(
        "link",
        "iris",
        "Prices bore out one of its causal links",
        lambda news: isinstance(news, BeliefRevised) and news.confirmed,
        _is_about_a_link,
    ),
    EarnedMark(
        "storm",
        "scar",
        "It outlived its first volatile market",
        lambda news: (
            isinstance(news, RegimeChanged)
            and news.previous == "volatile"
            and news.regime != "crisis"
        ),
    ),
    *(
        EarnedMark(
            f"crash-{number}",
            "scar",
            "It outlived a crash",
            lambda news: isinstance(news, RegimeChanged) and news.previous == "crisis",
            _is_a_new_crash,
        )
        for number in range(1, MOST_CRASH_SCARS + 1)
    ),
    EarnedMark(
        "wins",
        "radiance",
        "Its hundredth winning trade",
        lambda news: isinstance(news, Swapped) and (news.pnl or 0) > 0,
        _has_enough_wins,
    ),
    EarnedMark(
        "return",
        "seam",
        "It came back from Terminal",
        lambda news: isinstance(news, PhaseChanged) and news.previous == "terminal",
    ),
)
_OCCASIONS = (InsightFormed, HeuristicFormed, BeliefRevised, RegimeChanged, Swapped, PhaseChanged)


def mark_events(golem_id: int, outcomes: Sequence[mind.Outcome]) -> None:
    """Runs in the transaction that has just logged these outcomes and written their records."""
    if outcomes[0].tick == 0:
        _mark_birth(Golem.objects.get(pk=golem_id))
    logged = [news for outcome in outcomes for news in outcome.events]
    chances = [
        (place, earning)
        for place, news in enumerate(logged, 1)
        if isinstance(news, _OCCASIONS)
        for earning in EARNINGS
        if earning.occasion(news)
    ]
    if not chances:
        return
    held = set(Mark.objects.filter(golem_id=golem_id).values_list("key", flat=True))
    before = log.head(golem_id).last_sequence - len(logged)
    for place, earning in chances:
        if earning.key in held:
            continue
        event = GolemEvent.objects.get(golem_id=golem_id, sequence=before + place)
        if earning.deserved(event):
            add_mark(event, earning.kind, key=earning.key, reason=earning.reason)
            held.add(earning.key)


def _mark_birth(golem: Golem) -> None:
    birth = GolemEvent.objects.get(golem_id=golem.pk, type=Booted.type)
    born = f"It was born {golem.get_rarity_display()}"
    for number in range(_BIRTHMARKS[golem.rarity]):
        add_mark(birth, "birthmark", key=f"birthmark-{number + 1}", reason=born)
    if golem.rarity not in ("common", "uncommon"):
        add_mark(birth, "own_iris", key="own-iris", reason=born)
    if parent := golem.parent:
        ghost = _pattern_from(parent, "marking", "birthmark", otherwise="insight")
        add_mark(birth, "ghost", key="ghost", reason="It was born an heir", pattern=ghost)
        if parent.age in ("elder", "ancient"):
            iris = _pattern_from(parent, "iris", "own_iris", "parents_iris", otherwise="link")
            reason = f"Its parent lived to be {parent.age.title()}"
            add_mark(birth, "parents_iris", key="parents-iris", reason=reason, pattern=iris)


def _pattern_from(parent: Golem, *kinds: MarkKind, otherwise: str) -> int:
    """Its newest mark of these kinds, or else the one that it would have earned."""
    mark = parent.marks.filter(kind__in=kinds).last()
    return mark.pattern if mark else pattern_of(parent.seed, otherwise)
