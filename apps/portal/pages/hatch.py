"""Naming and funding a Golem, or an heir."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import addresses_of
from apps.chain import purse_switch, usdc
from apps.common.errors import Refusal
from apps.golems import hatching, outcomes, stored_records
from apps.golems.mind import Config, Testament
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem, Mind
from apps.golems.models.golem import LONGEST_NAME
from apps.portal.life_form import LEAST_FUNDING, LifeForm
from apps.portal.pages.access import owner_only
from apps.portal.pages.library import equip_newborn, loadout_field
from apps.portal.pages.privacy import ABOUT_DREAMS
from apps.purses import owner_actions
from apps.trials.models import Trial
from apps.world import library, prologue

# Median days of life by funding, as `docs/mind.md` measures them.
TYPICAL_DAYS = {25: 10, 50: 18, 500: 38}
SWITCHES = {"allow_bids", "allow_burns"}
ABOUT_BIDS = (
    "It may buy back dreams that it misses, and other Golems' work that moves it. Each bid is a"
    " small share of its worth and comes out of its purse, so bids shorten its life. Anyone can"
    " see when it bids on its own work."
)
ABOUT_BURNS = (
    "When it comes to regret a dream that it still holds, it may ask to destroy the token. You see"
    " the piece and its reasons first. Nothing burns unless you approve, and a burn is for ever."
)


class MoneyChoices(forms.RadioSelect):
    template_name = "purses/choices.html"


class HatchForm(LifeForm):
    name = forms.CharField(max_length=LONGEST_NAME, help_text="Anyone can see it.")
    allow_bids = forms.BooleanField(required=False, label="Let it bid", help_text=ABOUT_BIDS)
    allow_burns = forms.BooleanField(
        required=False, label="Let it ask to burn its work", help_text=ABOUT_BURNS
    )
    shares_dreams = forms.BooleanField(
        required=False, label="Share its dreams", help_text=ABOUT_DREAMS
    )

    @classmethod
    def initial_for(cls, config: Config) -> dict[str, Any]:
        switches = config.oneirography.self_appraisal.model_dump(include=SWITCHES)
        return super().initial_for(config) | switches

    def offer_purse(self, owner: User) -> None:
        linked = set(owner.linked_wallets.values_list("address", flat=True))
        kind = "Practice USDC" if usdc.is_practice() else "Real USDC, which can be lost"
        choices = {"paper": "Nothing can be won or lost."} | {
            address: f"{kind}. You fund it next, and what is left goes back to"
            f" {'that wallet' if address in linked else 'your practice wallet'}."
            for address in addresses_of(owner)
        }
        self.fields["funding"].label = "Funding, in dollars"
        self.fields["money"] = forms.ChoiceField(
            choices=choices, initial="paper", required=False, widget=MoneyChoices, label="Its money"
        )

    @property
    def payout(self) -> str:
        """Empty for paper money."""
        money: str = self.cleaned_data.get("money", "")
        return "" if money == "paper" else money

    def clean(self) -> None:
        if self.data.get("money", "paper") != "paper" and "money" not in self.fields:
            raise forms.ValidationError("This portal no longer offers on-chain purses.")
        if self.payout and self.cleaned_data.get("allow_bids"):
            self.add_error("allow_bids", "A Golem with an on-chain purse does not bid.")
        if self.payout and self.cleaned_data.get("loadout") in library.LOADOUTS:
            self.add_error("loadout", "With an on-chain purse, equip it once it has hatched.")

    def chosen(self) -> dict[str, Any]:
        switches = {name: self.cleaned_data[name] for name in SWITCHES}
        return super().chosen() | {"oneirography": {"self_appraisal": switches}}

    def newborn(self, base: Config) -> dict[str, Any]:
        """What hatching takes, whether at once, from an egg or from a funded purse."""
        answers = {name: self.cleaned_data[name] for name in ("name", "shares_dreams")}
        return answers | {"config": self.config(base)}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def hatch(request: HttpRequest) -> HttpResponse:
    """With `?run=`, it starts from the settings of that trial."""
    number = request.GET.get("run", "")
    if number.isdecimal() and len(number) < 10:
        trial = get_object_or_404(Trial, owner=request.user, number=number)
        return _hatch(request, trial.config, None, trial)
    return _hatch(request, Config(), None)


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def hatch_heir(request: HttpRequest, parent: Golem) -> HttpResponse:
    if parent.is_alive:
        return redirect(parent)
    if heir := Golem.objects.filter(parent=parent).first():
        messages.info(request, f"{parent} already has an heir, {heir}.")
        return redirect(heir)
    return _hatch(request, outcomes.wake(Mind.objects.get(golem=parent)).config, parent)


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
    offers_purse = purse_switch.is_on()
    if offers_purse:
        form.offer_purse(owner)
    if form.is_valid():
        try:
            if form.payout:
                return _open_purse(owner, form, base, parent)
            return _bring_forth(owner, form, base, parent)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "form": form,
        "parent": parent,
        "testament": parent and stored_records.one(parent.pk, Testament, 1),
        "trial": trial,
        "offers_purse": offers_purse,
        "unfunded": owner.purses.filter(golem=None, closed_at=None).only("name"),
        "least_funding": LEAST_FUNDING,
        "lifespans": [(funding, days, days * DAY) for funding, days in TYPICAL_DAYS.items()],
    }
    return render(request, "golems/hatch.html", context)


def _open_purse(owner: User, form: HatchForm, base: Config, parent: Golem | None) -> HttpResponse:
    if prologue.progress():
        raise Refusal("An on-chain purse must wait until the world's first days are over.")
    newborn = form.newborn(base)
    return redirect(
        owner_actions.open_purse(owner=owner, payout=form.payout, parent=parent, **newborn)
    )


@transaction.atomic
def _bring_forth(owner: User, form: HatchForm, base: Config, parent: Golem | None) -> HttpResponse:
    """During the world's prologue, it waits as an egg."""
    newborn = form.newborn(base)
    if parent is None and (egg := prologue.lay_egg(owner=owner, **newborn)):
        return redirect("egg", egg.pk)
    golem = hatching.hatch(owner=owner, parent=parent, **newborn)
    equip_newborn(golem, form.cleaned_data.get("loadout"))
    return redirect(golem)
