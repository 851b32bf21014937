"""What each leaderboard measures. None of it rises with the size of a purse."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from apps.events.models import GolemEvent
from apps.golems import returns, stored_records
from apps.golems.mind.protocol.events.conduct import Fed
from apps.golems.mind.protocol.events.life import Booted, PhaseChanged
from apps.golems.mind.protocol.records import Entry, Hypothesis, Trade
from apps.golems.mind.protocol.terms import DAY, DOLLAR, PHASES
from apps.golems.models import Golem

LEAST_SECONDS = 3 * DAY
LEAST_SAMPLES = 10
LIFE = "life"
WINDOWS = ("7", "30", "90", LIFE)
DREAM_WINDOWS = ("30", LIFE)
BANDS = (25, 50, 100, 250, 1_000)  # the smallest purse of each, in dollars

_FIRST_BAD_PHASE = PHASES.index("conservation")
_EPIC_RETURN = 0.02


class Score(NamedTuple):
    board: str
    division: str
    value: float
    seconds: int | None = None  # that a Sharpe ratio was measured over


def of(golem: Golem, now: int) -> Iterator[Score]:
    if golem.vitals.age_seconds >= LEAST_SECONDS:
        yield from _trading(golem, now)
        yield from _dreaming(golem, now)
        yield from _endurance(golem)
        yield Score("knowledge", LIFE, _knowledge(golem) * DAY / golem.vitals.age_seconds)


def banded(board: str, count: float, purse: int) -> Score:
    """A count that grows with a longer life, scaled down to the smallest purse of its band."""
    dollars = max(purse / DOLLAR, BANDS[0])
    floor = max(band for band in BANDS if band <= dollars)
    return Score(board, str(floor), count * floor / dollars)


def _opens_at(window: str, now: int) -> int:
    return 0 if window == LIFE else now - int(window) * DAY


def _fills(window: str, first_at: int, last_at: int) -> bool:
    """Whether a life that ran between these times was there for all of a window, to the day."""
    return last_at - first_at >= (LEAST_SECONDS if window == LIFE else (int(window) - 1) * DAY)


def _trading(golem: Golem, now: int) -> Iterator[Score]:
    points = returns.hourly(golem.pk)
    for window in WINDOWS:
        within = [point for point in points if point.at >= _opens_at(window, now)]
        if not (within and _fills(window, within[0].at, within[-1].at)):
            continue
        # One that only lent has no Sharpe ratio, and has not beaten a falling market either.
        if (sharpe := returns.sharpe(within)) is not None:
            yield Score("performance", window, sharpe.ratio, sharpe.seconds)
            yield Score("alpha", window, returns.alpha(within))


def _dreaming(golem: Golem, now: int) -> Iterator[Score]:
    decided = stored_records.newest(golem.pk, Hypothesis, status__in=["validated", "refuted"])
    for window in DREAM_WINDOWS:
        within = [each for each in decided if (each.decided_at or 0) >= _opens_at(window, now)]
        first_at = max(golem.born_at, _opens_at(window, now))
        was_there = window == LIFE or _fills(window, first_at, golem.died_at or now)
        if len(within) >= LEAST_SAMPLES and was_there:
            validated = sum(each.status == "validated" for each in within)
            yield Score("dreams", window, validated / len(within))


def _endurance(golem: Golem) -> Iterator[Score]:
    """Days and recoveries count until its owner first feeds it."""
    story = GolemEvent.objects.filter(
        golem_id=golem.pk, routine=False, type__in=[Booted.type, Fed.type, PhaseChanged.type]
    )
    funding = gifts = recoveries = 0
    unfed_seconds = golem.vitals.age_seconds
    for row in story.order_by("sequence"):
        match event := row.payload:
            case Booted():
                funding = event.funding
            case Fed(by_owner=True):
                gifts += event.amount
                unfed_seconds = min(unfed_seconds, row.at - golem.born_at)
            case PhaseChanged() if not gifts:
                before, after = PHASES.index(event.previous), PHASES.index(event.phase)
                recoveries += before >= _FIRST_BAD_PHASE and after < before
    yield banded("longevity", unfed_seconds / DAY, funding)
    if recoveries:
        yield banded("resilience", recoveries, funding)
    if readers := golem.credits.values("reader").distinct().count():
        yield banded("legacy", readers, funding + gifts)


def _knowledge(golem: Golem) -> int:
    """Its own beliefs, each doubled in weight for every step of rarity that it has earned."""
    earned: defaultdict[int, float] = defaultdict(float)
    for trade in stored_records.newest(golem.pk, Trade, shadow=False):
        earned[trade.heuristic_id] += (trade.pnl or 0) / trade.stake
    own = stored_records.newest(
        golem.pk, Entry, origin__kind__in=["episode", "dream"], status__in=["tentative", "active"]
    )
    return sum(
        8
        if earned[entry.id] >= _EPIC_RETURN
        else 4
        if entry.validated >= 3
        else 1 + bool(entry.validated)
        for entry in own
        if entry.confidence is not None
    )
