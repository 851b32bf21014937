"""A signed-in person buys a listing."""

from typing import Any

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import addresses_of, practice_wallet_of
from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.golems.mind.protocol import words
from apps.knowledge import payments, paywall, settlement
from apps.knowledge.models import Listing

TRIES = Limit(30, "tries at buying", "a minute")


def buy(user: User, listing: Listing, *, payer: str, agreed_price: str) -> dict[str, Any] | None:
    """A practice wallet pays here. For a browser wallet, it gives the payment to sign."""
    TRIES.spend(user.pk)
    if listing.seller_id == user.pk:
        raise Refusal("This listing is your own.")
    if payer not in addresses_of(user):
        raise Refusal("That wallet is not yours.")
    if agreed_price != str(listing.price):
        raise Refusal(f"The price is now {words.dollars(listing.price)}. Nothing was charged.")
    practice = practice_wallet_of(user)
    if practice is None or payer != practice.address:
        return paywall.unsigned_payment(listing, payer)
    settlement.wait_for(payments.pay_from(practice, listing), seconds=0)
    return None
