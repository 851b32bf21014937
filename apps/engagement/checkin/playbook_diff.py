"""The Playbook as it is, written over the Playbook as the owner last saw it."""

from collections.abc import Sequence
from typing import NamedTuple

from apps.golems.mind.protocol.records import PlaybookLine
from apps.golems.mind.protocol.terms import RANKS

_NOTICED = 0.02  # confidence fades a little between any two looks


class Change(NamedTuple):
    line: PlaybookLine
    before: PlaybookLine | None
    verdict: str  # new, promoted, demoted, gained, lost, burned, or nothing


def changes(before: Sequence[PlaybookLine], now: Sequence[PlaybookLine]) -> list[Change]:
    """Today's lines in their order, and then those that have gone."""
    old = {line.heuristic_id: line for line in before}
    kept = [_change(old.pop(line.heuristic_id, None), line) for line in now]
    return kept + [Change(line, line, "burned") for line in old.values()]


def _change(before: PlaybookLine | None, line: PlaybookLine) -> Change:
    if before is None:
        return Change(line, None, "new")
    if climb := RANKS.index(line.rank) - RANKS.index(before.rank):
        return Change(line, before, "promoted" if climb > 0 else "demoted")
    gain = round(line.confidence - before.confidence, 2)
    return Change(line, before, "" if abs(gain) < _NOTICED else "gained" if gain > 0 else "lost")
