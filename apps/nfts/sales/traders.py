"""Who is asking, and all else that an act needs to know beside the token."""

from typing import NamedTuple

from apps.chain import clock
from apps.chain.calls import read_address
from apps.chain.models import BAZAAR, SERIES, Deployment
from apps.common.errors import Refusal
from apps.nfts.models import BazaarAccount, Standing


class Trader(NamedTuple):
    address: str
    approved: bool
    owed_wei: int
    now: int
    series: str
    bazaar: str


def trader(address: str) -> Trader:
    address = read_address(address)
    deployed = dict(Deployment.objects.values_list("name", "address"))
    if not {SERIES, BAZAAR} <= deployed.keys():
        raise Refusal("The Bazaar is not open yet.")
    account = BazaarAccount.objects.filter(address=address).first() or BazaarAccount()
    return Trader(
        address, account.approved, account.owed_wei, clock.now(), deployed[SERIES], deployed[BAZAAR]
    )


def standing_of(token_id: int) -> Standing:
    try:
        return Standing.objects.get(pk=token_id)
    except Standing.DoesNotExist:
        raise Refusal(f"Token {token_id} is not on the chain yet.") from None
