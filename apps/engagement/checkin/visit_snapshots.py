"""How a Golem stood when its owner looked, to tell later what has changed."""

from typing import Self

from pydantic import BaseModel

from apps.golems.mind.protocol.records import PlaybookLine
from apps.golems.mind.protocol.terms import Phase
from apps.golems.models import Golem


class VisitSnapshot(BaseModel):
    """Stored, so a new field needs a default. The defaults are those of a birth."""

    at: int
    sequence: int = 0
    alive: bool = True
    phase: Phase = "thriving"
    vitality: float | None = None
    earned: int | None = None
    pnl: int = 0
    predictions: int = 0
    entries: int = 0
    insights: int = 0
    dreams: int = 0
    validated: int = 0
    trades: int = 0
    ranges: int = 0
    markings: int = 0
    playbook: tuple[PlaybookLine, ...] = ()

    @classmethod
    def of(cls, golem: Golem, sequence: int) -> Self:
        vitals = golem.vitals
        return cls(
            at=vitals.at,
            sequence=sequence,
            alive=vitals.alive,
            phase=vitals.phase,
            vitality=vitals.vitality,
            earned=vitals.earned,
            pnl=vitals.pnl,
            markings=golem.mark_count,
            playbook=vitals.playbook,
            **vitals.counts.model_dump(include=set(cls.model_fields)),
        )
