"""Naming and funding a Golem, or an heir."""

from typing import Any, cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.golems import archive, hatching, outcomes
from apps.golems.mind import Config, Testament
from apps.golems.mind.strategies import STRATEGIES
from apps.golems.mind.terms import DAY
from apps.golems.models import Golem, Mind
from apps.golems.models.golem import LONGEST_NAME
from apps.market import clock
from apps.portal.fields import Choices, ConfigFileField, DollarsField
from apps.portal.pages.access import owner_only

STRATEGY_CHOICES = {name: f"Buys when {plan.trigger}." for name, plan in STRATEGIES.items()}
RISKS = {
    "cautious": "Small stakes and close stops. Quick to fear.",
    "balanced": "Middling stakes, and an even temper.",
    "aggressive": "Large stakes and wide stops. Easily roused.",
}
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
_LEAST, _MOST = Config.model_fields["funding"].metadata


class HatchForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME, help_text="Anyone can see it.")
    funding = DollarsField(
        min_value=_LEAST.ge,
        max_value=_MOST.le,
        label="Funding, in paper dollars",
        help_text=f"It pays rent, and pays to think and to dream. The least is ${_LEAST.ge}.",
    )
    strategy = forms.ChoiceField(choices=STRATEGY_CHOICES, widget=Choices, required=False)
    risk = forms.ChoiceField(choices=RISKS, widget=Choices, required=False, label="Temperament")
    allow_bids = forms.BooleanField(required=False, label="Let it bid", help_text=ABOUT_BIDS)
    allow_burns = forms.BooleanField(
        required=False, label="Let it ask to burn its work", help_text=ABOUT_BURNS
    )
    settings_file = ConfigFileField(
        required=False, help_text="A golem.toml. What it sets replaces the choices above."
    )

    def config(self, base: Config) -> Config:
        chosen = self.cleaned_data
        strategy = {"name": chosen["strategy"], "risk": chosen["risk"]}
        settings = _overlaid(
            base.model_dump(),
            {
                "funding": float(chosen["funding"]),
                "strategy": {key: value for key, value in strategy.items() if value},
                "oneirography": {"self_appraisal": {name: chosen[name] for name in SWITCHES}},
            },
        )
        if chosen["settings_file"]:
            settings = _overlaid(settings, chosen["settings_file"].model_dump(exclude_unset=True))
        return Config.model_validate(settings)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def hatch(request: HttpRequest) -> HttpResponse:
    return _hatch(request, Config(), None)


@require_http_methods(["GET", "HEAD", "POST"])
@owner_only
def hatch_heir(request: HttpRequest, parent: Golem) -> HttpResponse:
    if parent.is_alive:
        return redirect(parent)
    return _hatch(request, outcomes.wake(Mind.objects.get(golem=parent)).config, parent)


def _hatch(request: HttpRequest, base: Config, parent: Golem | None) -> HttpResponse:
    initial = {
        "name": hatching.heir_name(parent) if parent else "",
        "funding": f"{base.funding:g}",
        "strategy": base.strategy.name,
        "risk": base.strategy.risk,
        **base.oneirography.self_appraisal.model_dump(include=SWITCHES),
    }
    posted = request.method == "POST"
    form = HatchForm(request.POST, request.FILES) if posted else HatchForm(initial=initial)
    if form.is_valid():
        try:
            golem = hatching.hatch(
                name=form.cleaned_data["name"],
                owner=cast(User, request.user),
                config=form.config(base),
                parent=parent,
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(golem)
    speed = clock.read().speed
    context = {
        "form": form,
        "parent": parent,
        "testament": parent and archive.one(parent.pk, Testament, 1),
        "lifespans": [
            (funding, days, speed and days * DAY / speed) for funding, days in TYPICAL_DAYS.items()
        ],
    }
    return render(request, "golems/hatch.html", context)


def _overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    return under | {
        key: _overlaid(under[key], value) if isinstance(value, dict) else value
        for key, value in over.items()
    }
