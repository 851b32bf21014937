"""A person's wallets with what is in them, and the practice ether that each is given once."""

from functools import cached_property

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import addresses_of, practice_wallet_of
from apps.chain import browser_wallets
from apps.chain.amounts import WEI_PER_ETH
from apps.chain.models import Chain, Dispatch, Wallet
from apps.chain.rpc import endpoint
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import treasury
from apps.golems.models import Golem

GRANT_WEI = WEI_PER_ETH


class WalletBalance:
    def __init__(
        self, address: str, held: Wallet | None, grant: Dispatch | None, golem: Golem | None = None
    ) -> None:
        self.address = address
        self.held = held  # None where a browser has the key
        self.golem = golem  # whose it is, where its owner acts for it
        self.awaits_grant = grant is not None and grant.is_pending

    @cached_property
    def balance_wei(self) -> int | None:
        """None while it cannot be known."""
        try:
            return None if self.awaits_grant else browser_wallets.balance_of(self.address)
        except NodeDown:
            return None


def balances_of(user: User) -> list[WalletBalance]:
    practice = practice_wallet_of(user)
    held = {practice.address: practice} if practice else {}
    return [
        WalletBalance(address, held.get(address), grant(address)) for address in addresses_of(user)
    ]


def grant(address: str) -> Dispatch | None:
    if not (endpoint.is_dev() and Chain.objects.exists()):
        return None
    return treasury.grant(key=f"practice:{address}", to=address, amount_wei=GRANT_WEI)
