from django import forms


class ReportForm(forms.Form):
    tab = forms.SlugField(max_length=48)
    # Left out by a page that is hidden or closed.
    idle_seconds = forms.FloatField(min_value=0, max_value=10**9, required=False)
