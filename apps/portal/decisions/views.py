"""What an owner's Golems need approval for."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from apps.bazaar.golems import burn_answers
from apps.common.errors import Refusal
from apps.golems import decisions, stored_records
from apps.golems.mind.protocol.records import Decision, Entry
from apps.golems.models import Golem, Record
from apps.nfts import artworks
from apps.nfts.models import Token
from apps.portal.layout.access import owner_only
from apps.portal.layout.pagination import page_of


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    rows = Record.objects.filter(golem__owner_id=request.user.pk, kind=Decision.kind)
    rows = rows.select_related("golem").defer("golem__rack").order_by("-at")
    pending = list(rows.filter(data__status="pending", golem__died_at=None))
    page = page_of(request, rows.exclude(data__status="pending"))
    tokens = artworks.minted_tokens().in_bulk({row.data["token_id"] for row in (*pending, *page)})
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
        seen = request.POST.get("offer", "")
        burn_answers.answer(golem, number, approve=answer == "approve", seen_wei=seen)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{golem} will have your answer at its next heartbeat.")
    return redirect("decisions:index")


def _case(row: Record, token: Token | None) -> dict[str, Any]:
    """A question with all that bears on it. Only a burn has a token."""
    return {
        "row": row,
        "answered": decisions.is_answered(row.golem, row.number),
        "token": token,
        "offer_wei": burn_answers.offer_on(token),
        "rating": next(iter(artworks.ratings_of(token)), None) if token else None,
        "edges": stored_records.numbered(row.golem_id, Entry, row.data["edge_ids"]).values(),
    }
