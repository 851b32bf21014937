from django import forms

from apps.world import residents


class ResidentsForm(forms.Form):
    residents = forms.IntegerField(
        min_value=0,
        max_value=residents.MOST_RESIDENTS,
        label="Residents to keep alive",
        help_text="None is killed for a lower number: they live out their lives, without heirs.",
    )
