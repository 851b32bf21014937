"""Trying settings on past prices, and comparing the runs."""

from datetime import UTC, date, datetime
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.golems.mind import Config
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import LIVING_COSTS
from apps.golems.mind.protocol.taught import title_of
from apps.golems.mind.protocol.terms import DAY
from apps.market.recorded import POOL_SPAN
from apps.portal.golem_settings.forms import settings_of
from apps.portal.layout.charts import Chart, Line, chart
from apps.portal.trials.forms import TrialForm
from apps.trials import past_prices, running
from apps.trials.models import Trial

USUAL_DAYS = 7
TONES = ("bone", "dream", "amber", "gain")  # one for each run that can be compared


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def index(request: HttpRequest) -> HttpResponse:
    owner, stretches = cast(User, request.user), past_prices.stretches()
    runs = list(owner.trials.defer("state", "entries", "curve").order_by("-number"))
    if request.method == "POST":
        form = TrialForm(request.POST, request.FILES)
    else:
        form = TrialForm(initial=_initial(runs, stretches))
    if form.is_valid():
        try:
            running.start(owner, form.config(Config()), form.starts_at, form.cleaned_data["days"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("trials:index")
    compared = _compared(runs, request.GET.getlist("run"))
    context = {
        "form": form,
        "stretches": [(each, _date(each.starts_at), _date(each.ends_at - 1)) for each in stretches],
        "recorded_pool_begins": _date(POOL_SPAN.starts_at),
        "is_young": max((each.days for each in stretches), default=0) < USUAL_DAYS,
        "limits": running,
        "runs": runs,
        "is_running": any(run.status == Trial.Status.RUNNING for run in runs),
        "compared": compared,
        "columns": [_column(run, tone) for run, tone in zip(compared, TONES, strict=False)],
        "differences": _differences(compared),
        "same_prices": len({(run.starts_at, run.days) for run in compared}) == 1,
        "charts": _charts(compared),
    }
    return render(request, "trials/index.html", context)


@require_POST
@login_required
def remove(request: HttpRequest, number: int) -> HttpResponse:
    running.remove(get_object_or_404(Trial, owner=request.user, number=number))
    return redirect("trials:index")


def _initial(runs: list[Trial], stretches: list[past_prices.Stretch]) -> dict[str, Any]:
    """The last run's choices, so that changing one of them makes a fair comparison."""
    if runs:
        last = runs[0]
        days = {"start": _date(last.starts_at).isoformat(), "days": last.days}
        uploaded = {"settings_file": TrialForm.beyond_its_fields(last.config)}
        return TrialForm.initial_for(last.config) | days | uploaded
    initial = TrialForm.initial_for(Config())
    if stretch := max(
        reversed(stretches), key=lambda each: min(each.days, USUAL_DAYS), default=None
    ):
        length = min(stretch.days, USUAL_DAYS)
        initial |= {"start": _date(stretch.ends_at - length * DAY).isoformat(), "days": length}
    return initial


def _compared(runs: list[Trial], asked: list[str]) -> list[Trial]:
    """Those asked for, or else the latest that share the last run's prices. Oldest first."""
    chosen = [run for run in runs if str(run.number) in asked] or [
        run for run in runs if (run.starts_at, run.days) == (runs[0].starts_at, runs[0].days)
    ]
    return chosen[: len(TONES)][::-1]


def _column(run: Trial, tone: str) -> dict[str, Any]:
    costs = sum(run.vitals.costs.get(account, 0) for account in LIVING_COSTS) if run.vitals else 0
    return {"run": run, "vitals": run.vitals, "tone": tone, "living_costs": costs}


def _differences(runs: list[Trial]) -> list[tuple[str, list[Any]]]:
    """Each setting on which they differ, but for those that the table always shows."""
    values: dict[str, list[Any]] = {}
    for run in runs:
        for key, _, value in settings_of(run.config):
            values.setdefault(key, []).append(value)
        values.setdefault("rules", []).append(", ".join(map(title_of, run.config.rules)) or "none")
    return [
        (key, each)
        for key, each in values.items()
        if len(set(each)) > 1 and key not in ("strategy.name", "strategy.risk")
    ]


def _charts(runs: list[Trial]) -> list[Chart]:
    """Of the runs that began on the same day as the last of them."""
    curves = dict(Trial.objects.filter(pk__in=[run.pk for run in runs]).values_list("pk", "curve"))
    drawn = [
        (str(run), tone, list(zip(*curves[run.pk], strict=True)))
        for run, tone in zip(runs, TONES, strict=False)
        if curves.get(run.pk) and run.starts_at == runs[-1].starts_at
    ]
    if not drawn:
        return []
    times, _, held, _ = max((columns for *_, columns in drawn), key=lambda each: len(each[0]))
    returns = [Line(name, tone, columns[1]) for name, tone, columns in drawn]
    vitality = [Line(name, tone, columns[3]) for name, tone, columns in drawn]
    charts = (
        chart("Return of its trading", times, returns, words.signed),
        chart("Vitality", times, vitality, "{:.0%}".format, bounds=(0, 1)),
        chart("Buying and holding ETH", times, [Line("ETH", "dim", held)], words.signed),
    )
    return list(filter(None, charts))


def _date(at: int) -> date:
    return datetime.fromtimestamp(at, UTC).date()
