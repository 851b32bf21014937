"""The part of a Grimoire that can travel."""

from typing import Any, NamedTuple

from apps.golems import stored_records
from apps.golems.mind.protocol.confidence import LEAST_TESTS, VALIDATED_SHARE, trust_in
from apps.golems.mind.protocol.legacy import Lore, Testament
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import Claim
from apps.golems.models import Golem
from apps.world.lessons import subject_of

_TRAVELLING = ("insight", "heuristic", "warning", "causal_link")


class SharedBelief(NamedTuple):
    entry: Entry
    claim: Claim | None  # for a heuristic, that of the insight which it acts on
    confidence: float  # as it stands now

    @property
    def subject(self) -> str:
        return subject_of(self.claim, self.entry.method, self.entry.rule)

    @property
    def topic(self) -> tuple[str, str]:
        return self.entry.type, self.subject

    @property
    def is_own(self) -> bool:
        return self.entry.origin.kind in ("episode", "dream")

    @property
    def is_proved(self) -> bool:
        entry = self.entry
        return entry.tests >= LEAST_TESTS and entry.validated >= VALIDATED_SHARE * entry.tests

    def as_lore(self, share: float, **source: Any) -> Lore:
        return Lore.model_validate(
            {
                "type": self.entry.type,
                "claim": self.claim,
                "method": self.entry.method,
                "confidence": round(share * self.confidence, 2),
                "dream_born": self.entry.origin.dreamed,
                **source,
            }
        )


def held_by(golem: Golem) -> list[SharedBelief]:
    """Its claims and heuristics, the most trusted first. Episodes and journals never leave it."""
    kept = stored_records.newest(
        golem.pk, Entry, status__in=["tentative", "active"], type__in=_TRAVELLING
    )
    return _among(kept, golem.vitals.age_seconds)


def left_by(parent: Golem) -> list[SharedBelief]:
    """Those that its heir is born with."""
    testament = stored_records.one(parent.pk, Testament, 1)
    entries = testament.inheritance.entries if testament else ()
    travelling = [entry for entry in entries if entry.type in _TRAVELLING]
    return _among(travelling, parent.vitals.age_seconds)


def _among(kept: list[Entry], age: int) -> list[SharedBelief]:
    claims = {entry.id: entry.claim for entry in kept}
    beliefs = []
    for entry in kept:
        claim = claims.get(entry.parent_id or 0) if entry.method == "intuition" else entry.claim
        if claim or entry.method not in (None, "intuition"):
            beliefs.append(SharedBelief(entry, claim, trust_in(entry, age)))
    return sorted(beliefs, key=lambda belief: (-belief.confidence, belief.entry.id))
