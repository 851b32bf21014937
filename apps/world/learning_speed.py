"""How fast each generation learned."""

from collections.abc import Sequence

from pydantic import BaseModel

from apps.golems import returns, stored_records
from apps.golems.mind.protocol.records import Entry, Trade
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem
from apps.world.models import Member

ACCURACIES = (0.6, 0.7, 0.8)
SHARPE_WINDOW_HOURS = 7 * 24
LEAST_SHARPE_HOURS = 3 * 24


class Learning(BaseModel):
    """Spans are seconds from birth, and None for what never happened."""

    to_accuracy: tuple[int | None, ...]
    to_first_trade: int | None
    entries_a_day: float | None
    peak_sharpe: float | None


def measure(golem: Golem) -> Learning:
    points, vitals = returns.hourly(golem.pk), golem.vitals
    # The point at birth is a guess, made before any prediction has resolved.
    reached = (next((p.at for p in points[1:] if p.accuracy >= bar), None) for bar in ACCURACIES)
    first_trade = stored_records.rows(golem.pk, Trade, shadow=False).last()
    sharpes = (
        returns.sharpe(points[max(0, hour - SHARPE_WINDOW_HOURS) : hour + 1])
        for hour in range(LEAST_SHARPE_HOURS, len(points), 24)
    )
    own = stored_records.rows(golem.pk, Entry, origin__kind__in=["episode", "dream"])
    written = own.exclude(data__type="dream_journal").count()
    return Learning(
        to_accuracy=tuple(at and at - golem.born_at for at in reached),
        to_first_trade=first_trade.at - golem.born_at if first_trade else None,
        entries_a_day=written * DAY / vitals.age_seconds if vitals.age_seconds >= DAY else None,
        peak_sharpe=max((each for each in sharpes if each is not None), default=None),
    )


def of_line(line: Sequence[Golem]) -> list[Learning]:
    """The dead were measured when they died, so a long line costs no more than a short one."""
    members = Member.objects.filter(golem__in=[golem.pk for golem in line])
    stored = dict(members.values_list("pk", "learning"))
    return [
        Learning.model_validate(kept) if (kept := stored.get(golem.pk)) else measure(golem)
        for golem in line
    ]
