"""What an owner's Golems may not do without leave."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from apps.chain.amounts import in_eth
from apps.common.errors import Refusal
from apps.golems import decisions as queue
from apps.golems import stored_records
from apps.golems.mind.protocol.records import Decision, Entry
from apps.golems.models import Golem, Record
from apps.nfts.models import Token
from apps.portal.layout.access import owner_only
from apps.portal.layout.pagination import page_of
from apps.portal.tokens import artworks


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    rows = Record.objects.filter(golem__owner_id=request.user.pk, kind=Decision.kind)
    rows = rows.select_related("golem").defer("golem__rack").order_by("-at")
    pending = list(rows.filter(data__status="pending", golem__died_at=None))
    page = page_of(request, rows.exclude(data__status="pending"))
    tokens = artworks.hung().in_bulk({row.data["token_id"] for row in (*pending, *page)})
    context = {
        "pending": [_case(row, tokens.get(row.data["token_id"])) for row in pending],
        "past": [(row, tokens.get(row.data["token_id"])) for row in page],
        "page": page,
    }
    return render(request, "decisions/index.html", context)


@require_POST
@owner_only
def decide(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    answer = request.POST.get("answer")
    try:
        if answer not in ("approve", "reject"):
            raise Refusal("Answer with approve or reject.")
        if answer == "approve" and "offer" in request.POST:
            _check_offer_was_seen(golem, number, request.POST["offer"])
        queue.answer(golem, number, approve=answer == "approve")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{golem} will have your answer at its next heartbeat.")
    return redirect("decisions:index")


def _check_offer_was_seen(golem: Golem, number: int, seen: str) -> None:
    decision = stored_records.one(golem.pk, Decision, number)
    token = artworks.hung().filter(pk=decision.token_id or 0).first() if decision else None
    if (offer_wei := _offer_on(token)) and str(offer_wei) != seen:
        raise Refusal(f"An offer of {in_eth(offer_wei)} has come since you looked. Answer again.")


def _offer_on(token: Token | None) -> int:
    standing = getattr(token, "standing", None)
    return (standing.offer_wei or 0) if standing and not standing.offer_declined else 0


def _case(row: Record, token: Token | None) -> dict[str, Any]:
    """A question with all that bears on it. Only a burn has a token."""
    return {
        "row": row,
        "answered": queue.is_answered(row.golem, row.number),
        "token": token,
        "offer_wei": _offer_on(token),
        "rating": next(iter(artworks.ratings_of(token)), None) if token else None,
        "edges": stored_records.numbered(row.golem_id, Entry, row.data["edge_ids"]).values(),
    }
