"""The Grimoire's entries, which live in rows and are read only when a tick needs them."""

from collections.abc import Callable, Iterable
from math import dist, exp2, sqrt
from typing import Any

from apps.golems.mind.protocol.confidence import LEAST_CONFIDENCE, MOST_CONFIDENCE, trust_in
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import DAY, Pad, Situation, clamp

_FOR, _AGAINST = 0.1, -0.15
_MOST_STRENGTH = 10.0
_WIDEST_PAD_DISTANCE = 2 * sqrt(3)


def with_evidence(entry: Entry, results: list[bool], age: int, *, used: bool = False) -> Entry:
    """`entry` after these tests. One that was `used`, and did well, also fades more slowly."""
    confidence = trust_in(entry, age)
    peak = entry.peak_confidence or confidence
    for held in results:
        confidence = clamp(
            confidence + (_FOR if held else _AGAINST), LEAST_CONFIDENCE, MOST_CONFIDENCE
        )
        peak = max(peak, confidence)
    return entry.model_copy(
        update={
            "confidence": round(confidence, 2),
            "peak_confidence": round(peak, 2),
            "validated": entry.validated + sum(results),
            "contradicted": entry.contradicted + len(results) - sum(results),
            "strength": strengthened(entry, sum(results) if used else 0),
            "tested_age": age,
        }
    )


def strengthened(entry: Entry, by: float) -> float:
    return min(_MOST_STRENGTH, entry.strength + by)


def resonance(one: Pad, other: Pad) -> float:
    return 1 - dist(one, other) / _WIDEST_PAD_DISTANCE


class Grimoire:
    def __init__(self, read_entries: Callable[[], Iterable[Entry]] = tuple) -> None:
        self._read_entries: Callable[[], Iterable[Entry]] | None = read_entries
        self._entries: dict[int, Entry] = {}

    @property
    def entries(self) -> dict[int, Entry]:
        """Every kept entry, by rising id. What was written since loading outranks the rows."""
        if self._read_entries:
            latest = {entry.id: entry for entry in self._read_entries()} | self._entries
            self._entries = {key: latest[key] for key in sorted(latest) if latest[key].kept}
            self._read_entries = None
        return self._entries

    def write(self, out: Outcome, entry: Entry) -> Entry:
        self._entries[entry.id] = entry
        if not entry.kept and not self._read_entries:
            del self._entries[entry.id]
        out.records.append(entry)
        return entry

    def revise(self, out: Outcome, entry: Entry, **changes: Any) -> Entry:
        return self.write(out, entry.model_copy(update=changes))

    def beliefs(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.confidence is not None]

    def recall(
        self, situation: Situation, pad: Pad, age: int, among: Iterable[Entry]
    ) -> Entry | None:
        """The entry that this market and this mood bring to mind."""

        def readiness(entry: Entry) -> float:
            score = (
                0.40 * situation.similarity(entry.situation)
                + 0.25 * trust_in(entry, age)
                + 0.20 * exp2((entry.tested_age - age) / (2 * DAY))
                + 0.15 * resonance(pad, entry.pad)
            )
            return score * 1.2 if "bloodstain" in entry.tags else score

        return max(among, key=readiness, default=None)
