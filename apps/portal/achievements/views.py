"""The seals in four views, each seal alone, and the overlay that announces one."""

from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from apps.achievements import announcements
from apps.achievements.catalogue import CATEGORIES
from apps.achievements.models import Promotion
from apps.achievements.reputation import TIERS
from apps.golems.models import Intent
from apps.nfts import artworks
from apps.portal.achievements import badges
from apps.portal.achievements.badges import Seal
from apps.portal.achievements.seal_drawing import wheel

VIEWS = {
    "near": "Near Completion",
    "recent": "Recently Unlocked",
    "categories": "Categories",
    "search": "Search",
}
OPEN_VIEWS = ("categories", "search")
MOST_NEAR = 12
LONGEST_QUERY = 100


class SealGroup(NamedTuple):
    heading: str
    note: str
    seals: list[Seal]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """A visitor can read the catalogue, and has nothing near or recent."""
    is_owner = request.user.is_authenticated
    views = {key: name for key, name in VIEWS.items() if is_owner or key in OPEN_VIEWS}
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    view = request.GET.get("view", "search" if query else "")
    view = view if view in views else next(iter(views))
    seals = badges.of_owner(request.user.pk)
    hidden_last = sorted(seals, key=lambda seal: seal.achievement.hidden)
    context = {
        "views": views,
        "view": view,
        "query": query,
        "longest_query": LONGEST_QUERY,
        "wheel": list(zip(hidden_last, wheel(), strict=True)),
        "earned": _count_earned(seals),
        "chapters": _chapters(view, seals, query, is_owner),
    }
    return render(request, "achievements/index.html", context)


@require_safe
def achievement(request: HttpRequest, key: str) -> HttpResponse:
    """A masked one has no key, so it is missing just as a name that was never in use is."""
    seals = badges.of_owner(request.user.pk)
    seal = next((seal for seal in seals if seal.achievement.key == key), None)
    if seal is None:
        raise Http404
    return render(request, "achievements/achievement.html", _alone(seal))


@require_POST
@login_required(redirect_field_name=None)
def announce(request: HttpRequest) -> HttpResponse:
    claimed = announcements.claim(request.user.pk or 0)
    if claimed is None:
        return HttpResponse(status=204)
    subject, more = claimed
    if isinstance(subject, Promotion):
        context = {"golem": subject.golem, "tier": TIERS[subject.tier]}
        return render(request, "reputation/ceremony.html", context)
    seal = badges.of_unlock(subject)
    return render(request, "achievements/unlock.html", _alone(seal) | {"more": more})


def _alone(seal: Seal) -> dict[str, Any]:
    if not (seal.unlock and seal.achievement.mints):
        return {"seal": seal}
    mints = Intent.objects.filter(golem_id=seal.unlock.golem_id or 0, key=seal.achievement.key)
    return {
        "seal": seal,
        "token": artworks.minted_tokens().filter(intent__in=mints).first(),
        "minting": mints.filter(status=Intent.Status.PENDING).exists(),
    }


def _chapters(view: str, seals: list[Seal], query: str, is_owner: bool) -> list[SealGroup]:
    if view == "near":
        begun = [seal for seal in seals if seal.share and not seal.unlock]
        begun.sort(key=lambda seal: -seal.share)
        return [SealGroup(VIEWS[view], "The closest come first.", begun[:MOST_NEAR])]
    if view == "recent":
        earned = {(seal.unlock.at, seal.unlock.pk): seal for seal in seals if seal.unlock}
        newest = [earned[when] for when in sorted(earned, reverse=True)]
        return [SealGroup(VIEWS[view], "The newest come first. Each can be opened again.", newest)]
    if view == "search":
        found = [seal for seal in seals if query and seal.matches(query)]
        return [SealGroup(VIEWS[view], f"{len(found)} found." if found else "", found)]
    chapters = []
    for category in CATEGORIES:
        within = [seal for seal in seals if seal.achievement.category == category]
        note = f"{_count_earned(within)} of {len(within)}" if is_owner else f"{len(within)} seals"
        chapters.append(SealGroup(category.title(), note, within))
    return chapters


def _count_earned(seals: list[Seal]) -> int:
    return sum(seal.unlock is not None for seal in seals)
