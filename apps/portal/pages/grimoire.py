"""What a Golem believes, the rules that it trades by, and the memories behind them."""

from typing import get_args

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.golems import archive, mind
from apps.golems.mind.records import Entry, Episode, PlaybookRevision, Trade
from apps.golems.mind.terms import EntryType
from apps.golems.models import Golem
from apps.portal.pages.access import golem_page, owner_only, page_of, record_or_404
from apps.portal.provenance import provenance

RELATED_SHOWN = 12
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
        choices={"": "Newest", "confidence": "Most trusted", "validated": "Most confirmed"},
        required=False,
    )


@require_safe
@owner_only
def grimoire(request: HttpRequest, golem: Golem) -> HttpResponse:
    form = GrimoireFilter(request.GET)
    form.is_valid()
    chosen = form.cleaned_data
    rows = archive.rows(golem.pk, Entry, status__in=_SHELVES[chosen.get("shelf", "")])
    if chosen.get("type"):
        rows = rows.filter(data__type=chosen["type"])
    for word in chosen.get("q", "").split():
        rows = rows.filter(Q(data__title__icontains=word) | Q(data__text__icontains=word))
    entries = [(entry, _confidence(golem, entry)) for entry in archive.shaped(Entry, rows)]
    # Sorted here, since confidence fades with the Golem's age and no column holds it.
    if chosen.get("order") == "confidence":
        entries.sort(key=lambda pair: -(pair[1] or 0))
    elif chosen.get("order") == "validated":
        entries.sort(key=lambda pair: -pair[0].validated)
    return golem_page(
        request, golem, "golems/grimoire.html", form=form, page=page_of(request, entries)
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
        confidence=_confidence(golem, found),
        chain=provenance(golem, found)[1:],
        episodes=archive.numbered(golem.pk, Episode, found.episode_ids[-RELATED_SHOWN:]).values(),
        children=archive.newest(golem.pk, Entry, RELATED_SHOWN, parent_id=number),
        trades=archive.newest(golem.pk, Trade, RELATED_SHOWN, heuristic_id=number),
    )


@require_safe
@owner_only
def episode(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    found = record_or_404(golem, Episode, number)
    lessons = archive.newest(
        golem.pk, Entry, RELATED_SHOWN, origin__kind="episode", origin__id=number
    )
    return golem_page(
        request, golem, "golems/episode.html", section="grimoire", episode=found, lessons=lessons
    )


@require_safe
@owner_only
def playbook(request: HttpRequest, golem: Golem) -> HttpResponse:
    page = page_of(request, archive.rows(golem.pk, PlaybookRevision), 20)
    revisions = archive.shaped(PlaybookRevision, page)
    return golem_page(request, golem, "golems/playbook.html", page=page, revisions=revisions)


def _confidence(golem: Golem, entry: Entry) -> float | None:
    if entry.confidence is None:
        return None
    return mind.effective_confidence(entry, golem.vitals.age_seconds)
