from decimal import Decimal

from django import forms

from apps.portal.layout.fields import DollarsField


class AmountForm(forms.Form):
    amount = DollarsField(min_value=Decimal("0.01"), max_value=1_000_000)
    ticket = forms.UUIDField(error_messages={"required": "Reload the page, and try again."})


class StrayForm(forms.Form):
    token = forms.CharField(error_messages={"required": "Give the token's contract address."})
    token_id = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=2**256 - 1,
        error_messages={"invalid": "An NFT's id is a whole number."},
    )
