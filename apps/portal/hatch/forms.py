"""The choices for a new Golem. A trial takes some of the same."""

from typing import Any

from django import forms

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import addresses_of
from apps.chain import usdc
from apps.common.errors import Refusal
from apps.golems.mind import SIGNALS, STRATEGIES, Config
from apps.golems.mind.protocol.config_file import overlaid
from apps.golems.mind.protocol.taught import MOST_TAUGHT, key_of
from apps.golems.models.golem import LONGEST_NAME
from apps.portal.layout.fields import Choices, DollarsField, KeptConfigFileField
from apps.portal.playbook.forms import RulesField
from apps.portal.privacy.forms import ABOUT_DREAMS
from apps.trials import rules_at_hand
from apps.world import library

RISKS = {
    "cautious": "Small stakes and close stops. Quick to fear.",
    "balanced": "Middling stakes, and an even temper.",
    "aggressive": "Large stakes and wide stops. Easily roused.",
}
_STRATEGY_GROUPS = {
    "Earning and holding": {name: STRATEGIES[name] for name in STRATEGIES if name not in SIGNALS},
    "Timing ETH's price": {name: STRATEGIES[name] for name in SIGNALS},
}
_LEAST, _MOST = Config.model_fields["funding"].metadata
LEAST_FUNDING: int = _LEAST.ge
MOST_FUNDING: int = _MOST.le


class LifeForm(forms.Form):
    funding = DollarsField(
        min_value=LEAST_FUNDING,
        max_value=MOST_FUNDING,
        label="Funding, in paper dollars",
        help_text=f"It pays rent, and pays to think and to dream. The least is ${LEAST_FUNDING}.",
    )
    strategy = forms.ChoiceField(choices=_STRATEGY_GROUPS, widget=Choices, required=False)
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
        settings = overlaid(base.model_dump(), self.chosen())
        if file := self.cleaned_data["settings_file"]:
            settings = overlaid(settings, file.model_dump(exclude_unset=True))
        return Config.model_validate(settings)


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

    def offer_rules(self, owner: User, base: Config, wanted: str) -> None:
        """`wanted` is the key of one to tick."""
        ticked = forms.SelectMultiple().value_from_datadict(self.data, self.files, "rules") or ()
        rules = rules_at_hand.offered(owner, wanted, *ticked)
        for rule in base.rules:
            rules.pop(key_of(rule), None)
        if rules or ticked:
            self.fields["rules"] = RulesField(rules, initial=[wanted])

    def config(self, base: Config) -> Config:
        config = super().config(base)
        every = (*config.rules, *self.cleaned_data.get("rules", ()))
        rules = tuple({key_of(rule): rule for rule in every}.values())
        if len(rules) > MOST_TAUGHT:
            raise Refusal(f"That makes {len(rules)} rules, and it can be taught {MOST_TAUGHT}.")
        return config.model_copy(update={"rules": rules})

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
