"""What a Golem believes, and the memories behind it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.golems import stored_records
from apps.golems.mind.protocol.confidence import half_life
from apps.golems.mind.protocol.portfolio import Range
from apps.golems.mind.protocol.records import Entry, Episode, Trade
from apps.golems.models import Golem
from apps.portal.grimoire import graph
from apps.portal.grimoire.cards import RARITIES, EntryCard, cards
from apps.portal.grimoire.forms import STATUSES, GrimoireFilter
from apps.portal.grimoire.provenance import provenance
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page, record_or_404
from apps.portal.layout.pagination import page_of

CARDS_A_PAGE = 24
RELATED_SHOWN = 12
_ORDERS: dict[str, Callable[[EntryCard], float]] = {
    "confidence": lambda card: card.confidence or 0,
    "validated": lambda card: card.entry.validated,
    "rarity": lambda card: ("", *RARITIES).index(card.rarity),
}


@require_safe
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    form = GrimoireFilter(request.GET)
    form.is_valid()
    chosen = form.cleaned_data
    statuses = [*STATUSES[""], *STATUSES[chosen.get("shelf", "")]]
    # Sorted here, since confidence fades with the Golem's age and no column holds it.
    everything = cards(golem, stored_records.newest(golem.pk, Entry, status__in=statuses))
    found = [card for card in everything if form.admits(card.entry)]
    if order := _ORDERS.get(chosen.get("order", "")):
        found.sort(key=order, reverse=True)
    about = chosen.get("about", "")
    kept = ((card.entry, card.confidence or 0) for card in everything if card.entry.kept)
    return golem_page(
        request,
        golem,
        "grimoire/index.html",
        form=form,
        page=page_of(request, found, CARDS_A_PAGE),
        graph=graph.graph(kept, about),
        about=about,
        about_label=graph.PLACES[about][0] if about else "",
    )


@require_safe
@owner_only
def entry(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    found = record_or_404(golem, Entry, number)
    return golem_page(
        request,
        golem,
        "grimoire/entry.html",
        entry=found,
        card=cards(golem, [found])[0],
        subjects=graph.subjects_of(found),
        half_life=half_life(found) if found.confidence is not None else None,
        chain=provenance(golem, found)[1:],
        episodes=stored_records.numbered(
            golem.pk, Episode, found.episode_ids[-RELATED_SHOWN:]
        ).values(),
        children=stored_records.newest(golem.pk, Entry, RELATED_SHOWN, parent_id=number),
        trades=stored_records.newest(golem.pk, Trade, RELATED_SHOWN, heuristic_id=number),
        ranges=stored_records.newest(golem.pk, Range, RELATED_SHOWN, heuristic_id=number),
    )


@require_safe
@owner_only
def episode(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    found = record_or_404(golem, Episode, number)
    lessons = stored_records.newest(
        golem.pk, Entry, RELATED_SHOWN, origin__kind="episode", origin__id=number
    )
    return golem_page(request, golem, "grimoire/episode.html", episode=found, lessons=lessons)
