"""The rules that a Golem trades by."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.engagement.checkin import playbook_diff
from apps.golems import stored_records
from apps.golems.mind.protocol.records import PlaybookRevision
from apps.golems.models import Golem
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page
from apps.portal.layout.pagination import page_of
from apps.portal.layout.visit_tracking import visit_of


@require_safe
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    page = page_of(request, stored_records.rows(golem.pk, PlaybookRevision), 10)
    revisions = stored_records.shaped(PlaybookRevision, page)
    visit, lines = visit_of(request, golem), golem.vitals.playbook
    return golem_page(
        request,
        golem,
        "playbook/index.html",
        visit=visit,
        changes=playbook_diff.changes(visit.left.playbook if visit else lines, lines),
        page=page,
        revisions=revisions,
    )
