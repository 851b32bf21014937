import re
from typing import Any, cast

from django import forms

from apps.accounts.models import User
from apps.golems.models import Golem
from apps.market import clock
from apps.world.models import Skip

GOLEMS_OFFERED = 100


class SpeedForm(forms.Form):
    speed = forms.CharField(
        label="Another speed",
        max_length=12,
        help_text="World seconds to each of yours.",
        widget=forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"}),
    )

    def clean_speed(self) -> clock.Speed:
        if self.cleaned_data["speed"].lower() == "auto":
            return "auto"
        if self.cleaned_data["speed"].lower() == "max":
            return None
        typed = re.sub(r"[xX×]$|,(?=\d{3})| ", "", self.cleaned_data["speed"])
        if not (typed.isdecimal() and 1 <= int(typed) <= clock.FASTEST_SPEED):
            raise forms.ValidationError(
                f"Write a whole number from 1 to {clock.FASTEST_SPEED:,}, or auto, or max."
            )
        return int(typed)


class SkipForm(forms.Form):
    golem = forms.ModelChoiceField(
        Golem.objects.none(),
        required=False,
        label="Whose",
        empty_label="Any Golem's",
        error_messages={"invalid_choice": "That Golem has died, or is hidden."},
    )
    goal = forms.ChoiceField(choices=Skip.Goal)

    def __init__(self, operator: User, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        living = Golem.objects.living().seen_by(operator).only("name")
        field = cast("forms.ModelChoiceField[Golem]", self.fields["golem"])
        field.queryset = living
        field.widget.choices = [
            ("", field.empty_label),
            ("Yours", _choices(living.filter(owner=operator))),
            ("Other owners'", _choices(living.exclude(owner=operator).exclude(owner=None))),
            ("Residents", _choices(living.residents())),
        ]


def _choices(golems: Any) -> list[tuple[int, str]]:
    return list(golems.order_by("name").values_list("pk", "name")[:GOLEMS_OFFERED])
