"""Grimoire entries as cards: how far each is trusted now, and the rarity that it has earned."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from apps.golems import stored_records
from apps.golems.mind.protocol.confidence import effective_confidence
from apps.golems.mind.protocol.records import Entry, Trade
from apps.golems.models import Golem

RARITIES = ("common", "uncommon", "rare", "epic", "legendary")

_EPIC_PROFIT = 0.02  # of the funding, so that a larger purse earns nothing
_FALLEN = 0.25


class EntryCard(NamedTuple):
    entry: Entry
    confidence: float | None
    rarity: str  # empty for a journal or an impression, which nothing can test

    @property
    def has_fallen(self) -> bool:
        peak = self.entry.peak_confidence
        return self.confidence is not None and (peak or 0) - self.confidence >= _FALLEN


def cards(golem: Golem, entries: Iterable[Entry]) -> list[EntryCard]:
    profits: Counter[int] = Counter()
    trades = stored_records.rows(golem.pk, Trade, shadow=False)
    for heuristic_id, pnl in trades.values_list("data__heuristic_id", "data__pnl"):
        profits[heuristic_id] += pnl or 0
    least = _EPIC_PROFIT * golem.vitals.funding
    earners = stored_records.numbered(
        golem.pk, Entry, (key for key in profits if profits[key] >= least)
    )
    # The credit for a heuristic's trades is shared with the idea that it was drawn from.
    earned = {
        key: rarity_by_profit(heuristic)
        for heuristic in earners.values()
        for key in (heuristic.id, heuristic.parent_id)
    }
    age = golem.vitals.age_seconds
    return [
        EntryCard(entry, effective_confidence(entry, age), earned.get(entry.id) or _by_tests(entry))
        for entry in entries
    ]


def rarity_by_profit(heuristic: Entry) -> str:
    is_own = heuristic.method == "intuition" and heuristic.origin.kind in ("dream", "episode")
    return "legendary" if is_own else "epic"


def _by_tests(entry: Entry) -> str:
    # The lead, since a claim that is tested hourly gathers confirmations even if it is false.
    lead = entry.validated - entry.contradicted
    if entry.confidence is None:
        return ""
    return "rare" if lead >= 3 else "uncommon" if lead >= 1 else "common"
