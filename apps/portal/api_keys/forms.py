from django import forms

from apps.accounts.models import LONGEST_KEY_NAME, ApiKey
from apps.portal.layout.fields import Choices


class KeyForm(forms.Form):
    name = forms.CharField(
        max_length=LONGEST_KEY_NAME,
        required=False,
        help_text="To tell it from your others, such as “My assistant”.",
    )
    scope = forms.ChoiceField(
        label="What it may do",
        widget=Choices,
        initial=ApiKey.Scope.READ.value,
        choices={
            ApiKey.Scope.READ.value: "See all that you can see of your Golems, and change nothing.",
            ApiKey.Scope.CARE.value: "Also hatch, feed, steer, talk, teach and retire them.",
        },
    )

    def clean_name(self) -> str:
        return self.cleaned_data["name"] or "A key"
