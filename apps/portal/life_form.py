"""The few choices that shape a life, for hatching a Golem and for trying one first."""

from typing import Any

from django import forms

from apps.golems.mind import Config
from apps.golems.mind.trading.strategies import STRATEGIES
from apps.portal.fields import Choices, DollarsField, KeptConfigFileField

STRATEGY_CHOICES = {name: f"Buys when {plan.trigger}." for name, plan in STRATEGIES.items()}
RISKS = {
    "cautious": "Small stakes and close stops. Quick to fear.",
    "balanced": "Middling stakes, and an even temper.",
    "aggressive": "Large stakes and wide stops. Easily roused.",
}
_LEAST, _MOST = Config.model_fields["funding"].metadata
LEAST_FUNDING: int = _LEAST.ge


class LifeForm(forms.Form):
    funding = DollarsField(
        min_value=LEAST_FUNDING,
        max_value=_MOST.le,
        label="Funding, in paper dollars",
        help_text=f"It pays rent, and pays to think and to dream. The least is ${LEAST_FUNDING}.",
    )
    strategy = forms.ChoiceField(choices=STRATEGY_CHOICES, widget=Choices, required=False)
    risk = forms.ChoiceField(choices=RISKS, widget=Choices, required=False, label="Temperament")
    settings_file = KeptConfigFileField(
        required=False, help_text="A golem.toml. What it sets replaces the choices above."
    )

    @classmethod
    def initial_for(cls, config: Config) -> dict[str, Any]:
        strategy = config.strategy
        return {"funding": f"{config.funding:g}", "strategy": strategy.name, "risk": strategy.risk}

    @classmethod
    def beyond_its_fields(cls, config: Config) -> Config:
        """The settings that only a file can have made."""
        fields = {"funding": True, "strategy": {"name", "risk"}}
        made = config.model_dump(exclude=fields, exclude_defaults=True)  # type: ignore[arg-type]
        return Config.model_validate(made)

    def chosen(self) -> dict[str, Any]:
        """The settings that its fields make, but for the file."""
        strategy = {"name": self.cleaned_data["strategy"], "risk": self.cleaned_data["risk"]}
        return {
            "funding": float(self.cleaned_data["funding"]),
            "strategy": {key: value for key, value in strategy.items() if value},
        }

    def config(self, base: Config) -> Config:
        settings = _overlaid(base.model_dump(), self.chosen())
        if file := self.cleaned_data["settings_file"]:
            settings = _overlaid(settings, file.model_dump(exclude_unset=True))
        return Config.model_validate(settings)


def _overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    return under | {
        key: _overlaid(under[key], value) if isinstance(value, dict) else value
        for key, value in over.items()
    }
