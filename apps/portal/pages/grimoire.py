"""What a Golem believes, the rules that it trades by, and the memories behind them."""

from collections.abc import Callable
from typing import get_args

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.engagement.checkin import playbook_diff
from apps.golems import stored_records
from apps.golems.mind.learning.grimoire import half_life
from apps.golems.mind.protocol.records import Entry, Episode, PlaybookRevision, Trade
from apps.golems.mind.protocol.terms import EntryType
from apps.golems.models import Golem
from apps.portal import sky
from apps.portal.arrivals import visit_of
from apps.portal.pages.access import golem_page, owner_only, page_of, record_or_404
from apps.portal.provenance import provenance
from apps.portal.shelves import RARITIES, Card, cards

CARDS_A_PAGE = 24
RELATED_SHOWN = 12
_QUOTES = str.maketrans("‘’", "''", '“”"')
_ORDERS: dict[str, Callable[[Card], float]] = {
    "confidence": lambda card: card.confidence or 0,
    "validated": lambda card: card.entry.validated,
    "rarity": lambda card: ("", *RARITIES).index(card.rarity),
}
_SHELVES = {"": ["tentative", "active"], "active": ["active"], "gone": ["burned", "merged"]}


class GrimoireFilter(forms.Form):
    q = forms.CharField(required=False, max_length=100, label="Search", widget=forms.SearchInput)
    type = forms.ChoiceField(
        choices=[
            ("", "Any"),
            *((t, t.replace("_", " ").capitalize()) for t in get_args(EntryType)),
        ],
        required=False,
    )
    shelf = forms.ChoiceField(
        choices={"": "All that it keeps", "active": "Believed", "gone": "Burned or merged"},
        required=False,
    )
    order = forms.ChoiceField(
        choices={
            "": "Newest",
            "confidence": "Most trusted",
            "validated": "Most confirmed",
            "rarity": "Rarest",
        },
        required=False,
    )
    about = forms.ChoiceField(
        choices={key: key for key in sky.PLACES}, required=False, widget=forms.HiddenInput
    )

    def admits(self, entry: Entry) -> bool:
        chosen = self.cleaned_data
        wanted = _plain(chosen.get("q", "")).split()
        text = _plain(" ".join((entry.title, entry.text, *entry.tags))) if wanted else ""
        return (
            entry.status in _SHELVES[chosen.get("shelf", "")]
            and chosen.get("type", "") in ("", entry.type)
            and chosen.get("about", "") in ("", *sky.subjects_of(entry))
            and all(word in text for word in wanted)
        )


@require_safe
@owner_only
def grimoire(request: HttpRequest, golem: Golem) -> HttpResponse:
    form = GrimoireFilter(request.GET)
    form.is_valid()
    chosen = form.cleaned_data
    statuses = [*_SHELVES[""], *_SHELVES[chosen.get("shelf", "")]]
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
        "golems/grimoire.html",
        form=form,
        page=page_of(request, found, CARDS_A_PAGE),
        sky=sky.sky(kept, about),
        about=about,
        about_label=sky.PLACES[about][0] if about else "",
    )


@require_safe
@owner_only
def entry(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    found = record_or_404(golem, Entry, number)
    return golem_page(
        request,
        golem,
        "golems/entry.html",
        section="grimoire",
        entry=found,
        card=cards(golem, [found])[0],
        half_life=half_life(found) if found.confidence is not None else None,
        chain=provenance(golem, found)[1:],
        episodes=stored_records.numbered(
            golem.pk, Episode, found.episode_ids[-RELATED_SHOWN:]
        ).values(),
        children=stored_records.newest(golem.pk, Entry, RELATED_SHOWN, parent_id=number),
        trades=stored_records.newest(golem.pk, Trade, RELATED_SHOWN, heuristic_id=number),
    )


@require_safe
@owner_only
def episode(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    found = record_or_404(golem, Episode, number)
    lessons = stored_records.newest(
        golem.pk, Entry, RELATED_SHOWN, origin__kind="episode", origin__id=number
    )
    return golem_page(
        request, golem, "golems/episode.html", section="grimoire", episode=found, lessons=lessons
    )


@require_safe
@owner_only
def playbook(request: HttpRequest, golem: Golem) -> HttpResponse:
    page = page_of(request, stored_records.rows(golem.pk, PlaybookRevision), 10)
    revisions = stored_records.shaped(PlaybookRevision, page)
    visit, lines = visit_of(request, golem), golem.vitals.playbook
    return golem_page(
        request,
        golem,
        "golems/playbook.html",
        visit=visit,
        changes=playbook_diff.changes(visit.left.playbook if visit else lines, lines),
        page=page,
        revisions=revisions,
    )


def _plain(text: str) -> str:
    """Phones type curly quotes, and people search in any case."""
    return text.casefold().translate(_QUOTES)
