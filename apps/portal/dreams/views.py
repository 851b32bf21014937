from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.common.errors import Refusal
from apps.golems import mind, outcomes, stored_records
from apps.golems.mind.protocol.character import Character
from apps.golems.mind.protocol.records import Dream, Entry, Episode, Hypothesis
from apps.golems.models import Golem
from apps.nfts import artworks
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page, record_or_404
from apps.portal.layout.pagination import page_of


@require_safe
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    page = page_of(request, stored_records.rows(golem.pk, Dream), 12)
    return golem_page(
        request,
        golem,
        "dreams/index.html",
        character=_character(golem),
        page=page,
        dreams=stored_records.shaped(Dream, page),
        hypotheses=stored_records.newest(golem.pk, Hypothesis, status="staged"),
    )


def _character(golem: Golem) -> Character | None:
    try:
        return mind.character_of(outcomes.state_of(golem.mind))
    except Refusal:  # its state is damaged, and its journal can still be read
        return None


@require_safe
@owner_only
def dream(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    found = record_or_404(golem, Dream, number)
    return golem_page(
        request,
        golem,
        "dreams/dream.html",
        dream=found,
        tokens=artworks.minted_tokens().filter(golem=golem, dream_id=found.id),
        episodes=stored_records.numbered(golem.pk, Episode, found.episode_ids).values(),
        hypotheses=stored_records.newest(golem.pk, Hypothesis, dream_id=found.id)[::-1],
        entries=stored_records.numbered(
            golem.pk, Entry, found.insight_ids + found.edge_ids
        ).values(),
    )
