from decimal import Decimal
from typing import Any, cast

from django import forms
from django.db.models import QuerySet

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import addresses_of, practice_wallet_of
from apps.golems.mind.protocol.terms import DOLLAR
from apps.knowledge import listings, track_records
from apps.knowledge.models import LONGEST_NOTE, Listing
from apps.portal.layout.fields import DollarsField


class MarketFilter(forms.Form):
    text = forms.CharField(label="Note or Golem", required=False, max_length=LONGEST_NOTE)
    kind = forms.ChoiceField(choices={"": "Any"} | track_records.KINDS, required=False)
    order = forms.ChoiceField(
        choices={key: label for key, (label, _) in listings.ORDERS.items()}, required=False
    )

    def listings(self) -> QuerySet[Listing]:
        """A field that is wrong is left out."""
        self.is_valid()
        return listings.search(**self.cleaned_data)


class TermsForm(forms.Form):
    price = DollarsField(
        min_value=Decimal(listings.LEAST_PRICE) / DOLLAR,
        max_value=listings.MOST_PRICE // DOLLAR,
        label="Price in USDC",
        help_text="Each buyer pays it once, and all of it comes to you.",
    )
    note = forms.CharField(
        max_length=LONGEST_NOTE,
        required=False,
        label="A note for buyers",
        help_text="Optional. Anyone can read it, so do not give the entry away.",
    )
    pay_to = forms.ChoiceField(label="Pay me at")

    def __init__(self, seller: User, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        wallets = {address: address for address in addresses_of(seller)}
        if practice := practice_wallet_of(seller):
            wallets[practice.address] = "My practice wallet"
        cast(forms.ChoiceField, self.fields["pay_to"]).choices = list(wallets.items())
        self.has_wallet = bool(wallets)
