"""Naming and funding a Golem or an heir, and the egg in which one may wait."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from apps.accounts.models import User
from apps.chain import purse_switch
from apps.common.errors import Refusal
from apps.common.page_refresh import is_refresh
from apps.golems import expectations, hatching, outcomes, stored_records
from apps.golems.mind import Config
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Golem, Mind
from apps.market import venues
from apps.portal.hatch.forms import LEAST_FUNDING, MOST_FUNDING, HatchForm
from apps.portal.layout.access import owner_only
from apps.portal.library.forms import loadout_field
from apps.portal.purses.forms import chosen_venues, venue_fields
from apps.purses import owner_actions
from apps.trials.models import Trial
from apps.world import newborns
from apps.world.models import Egg


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def index(request: HttpRequest) -> HttpResponse:
    """With `?run=`, it starts from the settings of that trial. `?rule=` ticks a rule."""
    number = request.GET.get("run", "")
    if number.isdecimal() and len(number) < 10:
        trial = get_object_or_404(Trial, owner=request.user, number=number)
        return _hatch(request, trial.config, None, trial)
    return _hatch(request, Config(), None)


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def heir(request: HttpRequest, parent: Golem) -> HttpResponse:
    if parent.is_alive:
        return redirect(parent)
    if heir := Golem.objects.filter(parent=parent).first():
        messages.info(request, f"{parent} already has an heir, {heir}.")
        return redirect(heir)
    return _hatch(request, outcomes.state_of(Mind.objects.get(golem=parent)).config, parent)


def _hatch(
    request: HttpRequest, base: Config, parent: Golem | None, trial: Trial | None = None
) -> HttpResponse:
    initial = HatchForm.initial_for(base)
    if parent:
        initial |= {"name": hatching.heir_name(parent), "shares_dreams": parent.shares_dreams}
    posted = request.method == "POST"
    form = HatchForm(request.POST, request.FILES) if posted else HatchForm(initial=initial)
    owner = cast(User, request.user)
    if field := loadout_field(owner.pk, parent):
        form.fields["loadout"] = field
    form.offer_rules(owner, base, request.GET.get("rule", ""))
    offers_purse = purse_switch.is_on()
    if offers_purse:
        form.offer_purse(owner)
        form.fields.update(venue_fields())
    if form.is_valid():
        try:
            if form.payout:
                return _open_purse(owner, form, base, parent)
            return _hatch_now(owner, form, base, parent)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    status = venues.status()
    context = {
        "form": form,
        "parent": parent,
        "testament": parent and stored_records.one(parent.pk, Testament, 1),
        "trial": trial,
        "taught": base.rules,
        "offers_purse": offers_purse,
        "unfunded": owner.purses.filter(golem=None, closed_at=None).only("name"),
        "least_funding": LEAST_FUNDING * DOLLAR,
        "most_funding": MOST_FUNDING * DOLLAR,
        "measured": expectations.measured(),
        "venues": status,
        "break_even": status.lending.row and expectations.break_even(status.lending.row.rate),
    }
    return render(request, "hatch/index.html", context)


def _open_purse(owner: User, form: HatchForm, base: Config, parent: Golem | None) -> HttpResponse:
    newborn = form.newborn(base)
    newborn["venues"] = chosen_venues(form.cleaned_data)
    return redirect(
        owner_actions.open_purse(owner=owner, payout=form.payout, parent=parent, **newborn)
    )


def _hatch_now(owner: User, form: HatchForm, base: Config, parent: Golem | None) -> HttpResponse:
    loadout = form.cleaned_data.get("loadout")
    born = newborns.hatch(owner=owner, parent=parent, loadout=loadout, **form.newborn(base))
    return redirect("hatch:egg", born.pk) if isinstance(born, Egg) else redirect(born)


@require_safe
@login_required
def egg(request: HttpRequest, egg_id: int) -> HttpResponse:
    egg = get_object_or_404(Egg, pk=egg_id, owner=request.user)
    # An open page is told of the birth, and follows it by itself.
    if egg.golem and not is_refresh(request):
        return redirect(egg.golem)
    return render(request, "hatch/egg.html", {"egg": egg})
