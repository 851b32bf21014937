"""What a Golem has dreamed, and what came of it."""

from typing import Literal

from pydantic import Field

from apps.common.errors import NotFound
from apps.golems import stored_records
from apps.golems.lookups.paging import Cursor, Id, Page, PageSize, older
from apps.golems.lookups.shapes import Dollars, Moment, Prose, Shape
from apps.golems.mind.protocol import records
from apps.golems.mind.protocol.terms import Emotion, Phase
from apps.golems.models import Golem


class Hypothesis(Shape):
    """A guess from a dream, which later prices test."""

    id: int
    text: Prose
    status: Literal["staged", "validated", "refuted", "expired"]
    hits: int
    misses: int
    entry_id: int | None = Field(description="The Grimoire entry that it became.")


class Dream(Shape):
    id: int
    began_at: Moment
    ended_at: Moment
    trigger: records.DreamTrigger
    title: Prose
    journal: Prose
    emotion: Emotion
    phase: Phase
    cost: Dollars
    hypotheses: list[Hypothesis]
    entry_ids: list[int] = Field(description="The insights and causal links that it left.")


class DreamPage(Page[Dream]):
    pass


def list_dreams(golem: Golem, cursor: Cursor = None, limit: PageSize = 5) -> DreamPage:
    """The Golem's dreams, newest first: each one's journal, its guesses, and how they fared."""
    rows = older(stored_records.rows(golem.pk, records.Dream), cursor)[: limit + 1]
    return DreamPage.first(limit, _dreams(golem, stored_records.shaped(records.Dream, rows)))


def get_dream(golem: Golem, dream_id: Id) -> Dream:
    """One dream. A Golem's dreams are numbered from 1."""
    if dream := stored_records.one(golem.pk, records.Dream, dream_id):
        return _dreams(golem, [dream])[0]
    raise NotFound(f"{golem} has had no dream {dream_id}.")


def _dreams(golem: Golem, dreams: list[records.Dream]) -> list[Dream]:
    ids = [dream.id for dream in dreams]
    guesses = stored_records.newest(golem.pk, records.Hypothesis, dream_id__in=ids)[::-1]
    return [
        Dream.of(
            dream,
            began_at=dream.at,
            hypotheses=[each for each in guesses if each.dream_id == dream.id],
            entry_ids=dream.insight_ids + dream.edge_ids,
        )
        for dream in dreams
    ]
