"""The rules that a Golem trades by."""

from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.engagement.checkin import playbook_diff
from apps.golems import care, stored_records, teaching
from apps.golems.mind.protocol.records import PlaybookRevision
from apps.golems.mind.protocol.taught import MOST_TAUGHT, key_of, title_of
from apps.golems.models import Golem
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page
from apps.portal.layout.pagination import page_of
from apps.portal.layout.visit_tracking import visit_of
from apps.trials import rules_at_hand

_OWNERS_FIRST = {"taught": 0, "variation": 1}


@require_safe
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    page = page_of(request, stored_records.rows(golem.pk, PlaybookRevision), 10)
    revisions = stored_records.shaped(PlaybookRevision, page)
    visit, lines = visit_of(request, golem), golem.vitals.playbook
    changes = playbook_diff.changes(visit.left.playbook if visit else lines, lines)
    return golem_page(
        request,
        golem,
        "playbook/index.html",
        visit=visit,
        changes=sorted(changes, key=lambda change: _OWNERS_FIRST.get(change[0].method, 2)),
        page=page,
        revisions=revisions,
        **_teaching(cast(User, request.user), golem),
    )


@require_POST
@owner_only
def teach(request: HttpRequest, golem: Golem) -> HttpResponse:
    try:
        rule = rules_at_hand.find(cast(User, request.user), request.POST.get("rule", ""))
        teaching.teach(golem, rule)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{golem} takes up “{title_of(rule)}” at its next heartbeat.")
    return redirect("playbook:index", golem.pk)


@require_POST
@owner_only
def take_back(request: HttpRequest, golem: Golem) -> HttpResponse:
    try:
        rule = teaching.take_back(golem, request.POST.get("rule", ""))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{golem} gives up “{title_of(rule)}” at its next heartbeat.")
    return redirect("playbook:index", golem.pk)


def _teaching(owner: User, golem: Golem) -> dict[str, Any]:
    written = teaching.held_by(golem)
    if not golem.is_alive:
        return {"written": written}
    held = set(map(key_of, written.values()))
    taught = {key_of(rule): rule for rule in care.latest_config(golem).rules}
    at_hand = rules_at_hand.offered(owner)
    return {
        "written": written,
        "unread": [rule for key, rule in taught.items() if key not in held],
        "teachable": {key: rule for key, rule in at_hand.items() if key not in taught},
        "most_taught": MOST_TAUGHT,
    }
