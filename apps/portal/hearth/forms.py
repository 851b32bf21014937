from django import forms

from apps.portal.hearth import tips


class DismissalForm(forms.Form):
    tip = forms.ChoiceField(choices=[(key, key) for key in sorted(tips.KEYS)])
    golem = forms.IntegerField(
        min_value=1, max_value=10**9, help_text="Whose Hearth to go back to."
    )
