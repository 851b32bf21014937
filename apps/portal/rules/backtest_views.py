"""One backtest or sweep: its progress, and then what it found."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.golems.mind.protocol.terms import micro
from apps.golems.models import Golem
from apps.portal.rules import drawings
from apps.portal.rules.forms import SweepForm, editor_url
from apps.trials.backtests import jobs, sheets
from apps.trials.backtests.results import Report, SweepReport
from apps.trials.models import Backtest


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def show(request: HttpRequest, test_id: int) -> HttpResponse:
    """A post starts a sweep of its rule."""
    test = _own(request, test_id)
    form = SweepForm(test.rule, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(
                "rules:test", jobs.start(cast(User, request.user), test.rule, form.axes).pk
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    pupils = Golem.objects.living().filter(owner_id=test.owner_id).only("name").order_by("pk")
    context = {"test": test, "form": form, "editor_url": editor_url(test.rule), "pupils": pupils}
    return render(request, "rules/test.html", context | _found(test))


@require_POST
@login_required
def stop(request: HttpRequest, test_id: int) -> HttpResponse:
    jobs.stop(_own(request, test_id))
    return redirect("rules:test", test_id)


@require_POST
@login_required
def remove(request: HttpRequest, test_id: int) -> HttpResponse:
    jobs.remove(_own(request, test_id))
    return redirect("rules:index")


@require_safe
@login_required
def sheet(request: HttpRequest, test_id: int) -> HttpResponse:
    test = _own(request, test_id)
    if test.result is None:
        raise Http404("This test has no results.")
    text = (
        sheets.cells_csv(SweepReport.model_validate(test.result)) if test.axes else test.trades_csv
    )
    disposition = f'attachment; filename="{"sweep" if test.axes else "trades"}-{test.pk}.csv"'
    return HttpResponse(
        text, "text/csv; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def _own(request: HttpRequest, test_id: int) -> Backtest:
    return get_object_or_404(Backtest.objects.defer("trades_csv"), owner=request.user, pk=test_id)


def _found(test: Backtest) -> dict[str, Any]:
    if test.result is None:
        return {}
    if test.axes:
        sweep = SweepReport.model_validate(test.result)
        found = {part: drawings.heat_map(sweep, part) for part in ("earlier", "later")}
        return {"tested": sweep, "sweep": sweep, **found, **_picked(sweep)}
    report = Report.model_validate(test.result)
    sides = {"The rule": report, "Holding": report.holding, "Lending": report.lending}
    return {
        "tested": report,
        "report": report,
        "sides": {name: side for name, side in sides.items() if side},
        "charts": drawings.equity_charts(report),
        "against_holding": micro(report.pool_against_holding),
        "luck": report.luck,
        "histogram": drawings.histogram(report.luck),
    }


def _picked(sweep: SweepReport) -> dict[str, Any]:
    if not (pick := sweep.pick):
        return {}
    luck = pick.later_luck
    return {"pick_url": editor_url(pick.rule), "luck": luck, "histogram": drawings.histogram(luck)}
