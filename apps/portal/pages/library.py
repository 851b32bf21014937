"""An owner's Library: reading it, adding to it, equipping from it, and moving it."""

from collections import Counter
from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.golems.mind.protocol import words
from apps.golems.models import Golem
from apps.knowledge.models import Listing
from apps.portal.fields import Choices
from apps.portal.pages.access import page_of
from apps.portal.vistas import spines
from apps.world import library, library_import

IMPORTS = Limit(20, "imports", "an hour")

_LOADOUTS = {
    "essential": "Warnings, and what three Golems have validated",
    "recommended": "Those, and what has held more often than it has failed",
    "optional": "All that is not stale",
}


def loadout_field(owner_id: int, parent: Golem | None) -> forms.ChoiceField | None:
    """For the hatching form. There is none while the Library has nothing to give."""
    shelved, known = library.volumes(owner_id), library.known_to_heir_of(parent)
    if not library.loadout(shelved, library.LOADOUTS[-1], known):
        return None
    reader = " beyond what it inherits" if parent else ""
    return forms.ChoiceField(
        choices={"nothing": "It starts with nothing from the Library."}
        | _loadouts(shelved, [(reader, known)]),
        initial="nothing",
        required=False,
        widget=Choices,
        label="Equip it from your Library",
        help_text="It trusts each entry less than its author did, and must prove it again.",
    )


def equip_newborn(golem: Golem, loadout: str | None) -> None:
    """`loadout` is the cleaned value of `loadout_field`."""
    if golem.owner_id and loadout in library.LOADOUTS:
        shelved, known = library.volumes(golem.owner_id), library.known_to(golem)
        library.equip(golem, library.loadout(shelved, loadout, known))


def _loadouts(
    shelved: Sequence[library.Volume], readers: Sequence[tuple[str, set[library.Topic]]]
) -> dict[str, str]:
    """Each with how many entries it would give each reader, who has words and what it knows."""

    def gains(name: str) -> str:
        return ", ".join(
            _entries(len(library.loadout(shelved, name, known))) + who for who, known in readers
        )

    return {name: f"{about}: {gains(name)}." for name, about in _LOADOUTS.items()}


def _entries(count: int) -> str:
    return words.count(count, "entry", "entries")


@require_safe
@login_required
def shelves(request: HttpRequest) -> HttpResponse:
    shelved = library.volumes(request.user.pk or 0)
    shelf = request.GET.get("shelf", "")
    shelf = shelf if shelf in library.SHELVES else ""
    living = Golem.objects.living().filter(owner_id=request.user.pk).with_vitals().order_by("-pk")
    newborns = [golem for golem in living if library.can_be_equipped(golem)]
    counts = Counter(volume.shelf for volume in shelved)
    entry = request.GET.get("entry", "")
    shown = [
        each for each in shelved if shelf in ("", each.shelf) and entry in ("", str(each.row.pk))
    ]
    on_sale = Listing.objects.on_sale().filter(seller_id=request.user.pk or 0)
    context = {
        "total": len(shelved),
        "shelf": shelf,
        "counts": {name: counts[name] for name in library.SHELVES},
        "page": page_of(request, shown),
        "entry": entry,
        "listed": set(on_sale.values_list("entry_id", flat=True)),
        "spines": spines.spines(shelved),
        "grains": spines.grains(),
        "living": living,
        "newborns": newborns,
        "loadouts": _loadouts(shelved, [(f" for {it}", library.known_to(it)) for it in newborns]),
    }
    return render(request, "world/library.html", context)


@require_POST
@login_required
def deposit(request: HttpRequest) -> HttpResponse:
    golem = _own_golem(request)
    try:
        new = library.copy_from_life(golem)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{golem} added {_entries(new)} that the Library lacked.")
    return redirect("library")


@require_POST
@login_required
def equip(request: HttpRequest) -> HttpResponse:
    """A loadout, and any entries ticked besides."""
    golem, shelved = _own_golem(request), library.volumes(request.user.pk or 0)
    loadout, wanted = request.POST.get("loadout", ""), set(request.POST.getlist("entries"))
    if loadout in library.LOADOUTS:
        offered = library.loadout(shelved, loadout, library.known_to(golem))
        wanted |= {str(volume.row.pk) for volume in offered}
    chosen = [volume for volume in shelved if str(volume.row.pk) in wanted]
    try:
        if not chosen:
            raise Refusal("Choose a loadout that holds something new to it, or tick some entries.")
        sent = library.equip(golem, chosen)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        news = f"will read {_entries(sent)} at its next heartbeat" if sent else "has those already"
        messages.success(request, f"{golem} {news}.")
    return redirect("library")


@require_safe
@login_required
def export(request: HttpRequest) -> HttpResponse:
    response = HttpResponse(library.export_file(request.user.pk or 0), "application/json")
    response["Content-Disposition"] = content_disposition_header(True, "bardo-library.json") or ""
    return response


@require_POST
@login_required(redirect_field_name=None)
def bring_in(request: HttpRequest) -> HttpResponse:
    uploads = request.FILES.getlist("export")
    try:
        if not uploads:
            raise Refusal("Choose a file to import.")
        IMPORTS.spend(request.user.pk)
        lessons = library_import.read(uploads[0].read(library_import.LARGEST_BYTES + 1))
        new = library_import.bring_in(request.user.pk or 0, lessons)
    except Refusal as refusal:
        messages.error(request, f"{refusal} Nothing was imported.")
    else:
        messages.success(request, f"Of {_entries(len(lessons))}, the Library lacked {new:,}.")
    return redirect("library")


def _own_golem(request: HttpRequest) -> Golem:
    named = request.POST.get("golem", "")
    golem_id = int(named) if named.isdecimal() and len(named) < 19 else 0
    return get_object_or_404(Golem.objects.with_vitals(), pk=golem_id, owner_id=request.user.pk)
