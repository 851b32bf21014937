from decimal import Decimal
from typing import Any

from django import forms

from apps.chain import addresses
from apps.chain.models import VAULT
from apps.common.errors import Refusal
from apps.golems.mind.protocol.letters import Venues
from apps.portal.layout.fields import DollarsField
from apps.purses.venues import consent

ABOUT_LENDING = (
    "It lends idle USDC to {vault}, for interest. Nobody guarantees that vault. Its"
    " shares can fall in price, and all of it can be lost. While the vault is paused or fully lent"
    " out, you cannot withdraw that money, and at death you are sent the shares in its place."
)
ABOUT_RANGES = (
    "It puts USDC and WETH into Uniswap's pool between two prices, for the pool's fees. A range"
    " buys ETH as it falls and sells it as it rises, and in recorded markets that has cost more"
    " than the fees paid. A range that cannot be closed at death is sent to you as an NFT."
)


def venue_fields() -> dict[str, forms.Field]:
    """A switch for each venue that this portal offers."""
    on_offer, named = consent.offered(), addresses.given(VAULT)
    fields: dict[str, forms.Field] = {}
    if on_offer.vault:
        vault = f"the vault at {named}" if named else "the portal's practice vault"
        about = ABOUT_LENDING.format(vault=vault)
        fields["lends"] = forms.BooleanField(required=False, label="Let it lend", help_text=about)
        fields["vault"] = forms.CharField(required=False, initial=named, widget=forms.HiddenInput)
    if on_offer.ranges:
        label = "Let it set ranges"
        fields["sets_ranges"] = forms.BooleanField(
            required=False, label=label, help_text=ABOUT_RANGES
        )
    return fields


def chosen_venues(answers: dict[str, Any]) -> Venues:
    """From the cleaned `venue_fields`."""
    venues = Venues(vault=answers.get("lends", False), ranges=answers.get("sets_ranges", False))
    if venues.vault and answers["vault"] != addresses.given(VAULT):
        raise Refusal("The operator has named another vault. Reload the page, and choose again.")
    return venues


class VenuesForm(forms.Form):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields.update(venue_fields())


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
