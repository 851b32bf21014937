from django import forms

from apps.engagement.metrics import farewells


class FarewellForm(forms.Form):
    score = forms.IntegerField(min_value=0, max_value=farewells.BEST)
