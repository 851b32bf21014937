from django import forms

from apps.golems import inbox
from apps.golems.mind.protocol import letters
from apps.portal.hatch.forms import RISKS
from apps.portal.layout.fields import DollarsField


class FeedForm(forms.Form):
    amount = DollarsField(min_value=inbox.LEAST_MEAL_DOLLARS, max_value=inbox.LARGEST_MEAL_DOLLARS)


class SteerForm(forms.Form):
    choice = forms.ChoiceField(choices=list(letters.STEER_CHOICES.items()), label="Steer")


class PauseForm(forms.Form):
    paused = forms.BooleanField(required=False)


class RiskForm(forms.Form):
    risk = forms.ChoiceField(choices=RISKS)


class PressForm(forms.Form):
    title = forms.CharField(max_length=80, required=False)
