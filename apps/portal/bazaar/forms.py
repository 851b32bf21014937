"""The terms that each deal asks for. Fields are named as the deal's own are."""

from decimal import ROUND_CEILING, Context
from typing import Any, cast

from django import forms

from apps.bazaar.collectors import deals
from apps.chain import bazaar_terms
from apps.golems.mind.protocol.terms import HOUR
from apps.nfts.models import Standing
from apps.portal.layout.fields import Choices, EtherField, typed_eth

WAYS_TO_SELL = {
    "price": "The first to pay it has the token.",
    "reserve": "An auction that starts when someone bids the amount.",
    "scheduled": "An auction that starts at a set time. The Bazaar holds the token from now.",
}


class DealForm(forms.Form):
    """A form with no visible field goes straight to its bill."""

    def __init__(self, standing: Standing, addresses: list[str], data: Any = None) -> None:
        """`addresses` are those of the person who asks."""
        self.standing, self.addresses = standing, addresses
        super().__init__(data, initial=self.suggestions(), label_suffix="")

    def suggestions(self) -> dict[str, Any]:
        return {}

    def agreed(self) -> dict[str, Any]:
        """The fields again, with dollars fixed as the ether that the bill showed."""
        wei = self.cleaned_data.get("amount")
        return self.cleaned_data | ({"amount": typed_eth(wei)} if wei else {})


class BidForm(DealForm):
    amount = EtherField(label="Amount")

    def suggestions(self) -> dict[str, Any]:
        return _at_least(self.standing.least_bid_wei or 0)


class OfferForm(DealForm):
    amount = EtherField(label="Amount")

    def suggestions(self) -> dict[str, Any]:
        return _at_least(self.standing.least_offer_wei)


class BuyForm(DealForm):
    amount = EtherField(widget=forms.HiddenInput)

    def suggestions(self) -> dict[str, Any]:
        return {"amount": typed_eth(self.standing.price_wei or 1)}


class AnswerForm(DealForm):
    amount = EtherField(widget=forms.HiddenInput)

    def suggestions(self) -> dict[str, Any]:
        return {"amount": typed_eth(self.standing.offer_wei or 1)}


class TakeForm(DealForm):
    to = forms.ChoiceField(label="Into the wallet")

    def __init__(self, standing: Standing, addresses: list[str], data: Any = None) -> None:
        super().__init__(standing, addresses, data)
        field = cast(forms.ChoiceField, self.fields["to"])
        field.choices = [(address, address) for address in addresses]
        if len(addresses) == 1:
            field.widget = forms.HiddenInput()

    def suggestions(self) -> dict[str, Any]:
        return {"to": next(iter(self.addresses), "")}


class SellForm(DealForm):
    way = forms.ChoiceField(choices=WAYS_TO_SELL, widget=Choices, label="How")
    amount = EtherField(label="Price, or least bid")
    hours = forms.IntegerField(
        min_value=1,
        max_value=bazaar_terms.LONGEST_AUCTION_SECONDS // HOUR,
        label="Hours that the auction runs",
        help_text="In world time.",
    )
    wait = forms.IntegerField(
        min_value=deals.LEAST_WAIT_HOURS, max_value=30 * 24, label="Hours until it starts"
    )

    def suggestions(self) -> dict[str, Any]:
        last = self.standing.asking_wei or self.standing.last_sale_wei or 0
        return {"way": "price", "hours": 24, "wait": deals.LEAST_WAIT_HOURS} | _at_least(last)


class SendForm(DealForm):
    to = forms.CharField(label="To the address", max_length=100)


# A deal that is not here has no terms.
FORMS: dict[type[deals.Deal], type[DealForm]] = {
    deals.Bid: BidForm,
    deals.Offer: OfferForm,
    deals.Buy: BuyForm,
    deals.Accept: AnswerForm,
    deals.Decline: AnswerForm,
    deals.Take: TakeForm,
    deals.Sell: SellForm,
    deals.Send: SendForm,
}


def _at_least(wei: int) -> dict[str, str]:
    rounded_up = int(Context(prec=3, rounding=ROUND_CEILING).create_decimal(wei))
    return {"amount": typed_eth(rounded_up)} if wei > 1 else {}
