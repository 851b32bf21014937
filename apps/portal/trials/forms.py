from datetime import UTC, datetime, time

from django import forms

from apps.golems.mind import STRATEGIES
from apps.portal.hatch.forms import RISKS, LifeForm
from apps.trials import running


class TrialForm(LifeForm):
    strategy = forms.ChoiceField(choices={name: name.title() for name in STRATEGIES})
    risk = forms.ChoiceField(choices={name: name.title() for name in RISKS}, label="Temperament")
    start = forms.DateField(label="First day, in UTC", widget=forms.DateInput({"type": "date"}))
    days = forms.IntegerField(min_value=1, max_value=running.MOST_DAYS)

    @property
    def starts_at(self) -> int:
        return int(datetime.combine(self.cleaned_data["start"], time(), UTC).timestamp())
