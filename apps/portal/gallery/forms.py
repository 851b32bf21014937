from typing import get_args

from django import forms
from django.db.models import Q

from apps.golems.mind.protocol.intents import Occasion
from apps.golems.mind.protocol.terms import EMOTIONS, PHASES
from apps.golems.models import Golem
from apps.portal.gallery import sorting

RATINGS = {
    "high": ("0.7 and over", Q(rating__gte=0.7)),
    "middling": ("0.4 to 0.7", Q(rating__gte=0.4, rating__lt=0.7)),
    "low": ("Under 0.4", Q(rating__lt=0.4)),
    "none": ("Not rated", Q(rating__isnull=True)),
}


def _choice(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(choices={"": "Any"} | choices, required=False, label=label)


def _any_of(names: tuple[str, ...], label: str) -> forms.ChoiceField:
    return _choice(label, {name: name.title() for name in names})


class TokenFilter(forms.Form):
    occasion = _any_of(get_args(Occasion), "Kind")
    emotion = _any_of(EMOTIONS, "Emotion")
    phase = _any_of(PHASES, "Phase")
    generation = forms.IntegerField(
        min_value=0,
        max_value=10**6,
        required=False,
        widget=forms.NumberInput(attrs={"placeholder": "Any"}),
    )
    rating = _choice("Self-rating", {key: name for key, (name, _) in RATINGS.items()})
    order = _choice("Order", {key: order.label for key, order in sorting.ORDERS.items()})
    golem = forms.ModelChoiceField(
        Golem.objects.filter(hidden=False).only("name"), required=False, widget=forms.HiddenInput
    )
