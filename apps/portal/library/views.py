"""An owner's Library: reading it, adding to it, equipping from it, and moving it."""

from collections import Counter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from apps.common.errors import Refusal
from apps.golems.models import Golem
from apps.knowledge.models import Listing
from apps.portal.layout.pagination import page_of
from apps.portal.library import spines
from apps.portal.library.forms import count_entries, loadout_choices
from apps.world import library, library_import


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    volumes = library.volumes(request.user.pk or 0)
    shelf = request.GET.get("shelf", "")
    shelf = shelf if shelf in library.SHELVES else ""
    living = Golem.objects.living().filter(owner_id=request.user.pk).with_vitals().order_by("-pk")
    newborns = [golem for golem in living if library.can_be_equipped(golem)]
    counts = Counter(volume.shelf for volume in volumes)
    entry = request.GET.get("entry", "")
    shown = [
        each for each in volumes if shelf in ("", each.shelf) and entry in ("", str(each.row.pk))
    ]
    on_sale = Listing.objects.on_sale().filter(seller_id=request.user.pk or 0)
    context = {
        "total": len(volumes),
        "shelf": shelf,
        "counts": {name: counts[name] for name in library.SHELVES},
        "page": page_of(request, shown),
        "entry": entry,
        "listed": set(on_sale.values_list("entry_id", flat=True)),
        "spines": spines.spines(volumes),
        "grains": spines.grains(),
        "living": living,
        "newborns": newborns,
        "loadouts": loadout_choices(
            volumes, [(f" for {it}", library.known_to(it)) for it in newborns]
        ),
    }
    return render(request, "library/index.html", context)


@require_POST
@login_required
def deposit(request: HttpRequest) -> HttpResponse:
    golem = _own_golem(request)
    try:
        new = library.copy_from_life(golem)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{golem} added {count_entries(new)} that the Library lacked.")
    return redirect("library:index")


@require_POST
@login_required
def equip(request: HttpRequest) -> HttpResponse:
    """A loadout, and any entries ticked besides."""
    golem, loadout = _own_golem(request), request.POST.get("loadout", "")
    ticked = {
        int(each) for each in request.POST.getlist("entries") if each.isdecimal() and len(each) < 19
    }
    try:
        sent = library.equip_by_choice(golem, loadout_name=loadout, entry_ids=ticked)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        news = (
            f"will read {count_entries(sent)} at its next heartbeat"
            if sent
            else "has those already"
        )
        messages.success(request, f"{golem} {news}.")
    return redirect("library:index")


@require_safe
@login_required
def export(request: HttpRequest) -> HttpResponse:
    response = HttpResponse(library.export_file(request.user.pk or 0), "application/json")
    response["Content-Disposition"] = content_disposition_header(True, "bardo-library.json") or ""
    return response


@require_POST
@login_required(redirect_field_name=None)
def import_file(request: HttpRequest) -> HttpResponse:
    uploads = request.FILES.getlist("export")
    try:
        if not uploads:
            raise Refusal("Choose a file to import.")
        held, new = library_import.import_file(request.user.pk or 0, uploads[0])
    except Refusal as refusal:
        messages.error(request, f"{refusal} Nothing was imported.")
    else:
        messages.success(request, f"Of {count_entries(held)}, the Library lacked {new:,}.")
    return redirect("library:index")


def _own_golem(request: HttpRequest) -> Golem:
    named = request.POST.get("golem", "")
    golem_id = int(named) if named.isdecimal() and len(named) < 19 else 0
    return get_object_or_404(Golem.objects.with_vitals(), pk=golem_id, owner_id=request.user.pk)
