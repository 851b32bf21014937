"""The Bazaar as one Golem sees it: in world time, and knowing only itself, its owner and others."""

from functools import cached_property
from typing import Literal

from apps.bazaar.collectors.wallets import addresses_of
from apps.chain import bazaar_terms
from apps.golems.mind.protocol import token_view as seen
from apps.golems.models import Golem
from apps.market import clock
from apps.nfts import sales


class Viewpoint:
    def __init__(self, golem: Golem) -> None:
        self._golem = golem
        self.address = golem.wallet.address

    @cached_property
    def owners_addresses(self) -> list[str]:
        return addresses_of(self._golem.owner) if self._golem.owner else []

    def holder_of(self, token: sales.Standing) -> Literal["self", "owner", "other", "nobody"]:
        if token.is_burned:
            return "nobody"
        if token.seller == self.address:
            return "self"
        return "owner" if token.seller in self.owners_addresses else "other"

    def standing(self, token: sales.Standing) -> seen.TokenView:
        # A listing whose seller has withdrawn the Bazaar's approval cannot be acted on.
        is_live = token.approved or token.in_escrow
        return seen.TokenView(
            holder=self.holder_of(token),
            price=token.price_wei if is_live else None,
            auction=self._auction(token) if is_live and token.auction else None,
            best_offer=0 if token.offer_declined else token.offer_wei or 0,
            offering=token.offerer == self.address,
            least_offer=token.least_offer_wei,
            fee_bps=bazaar_terms.with_fee(10_000) - 10_000,
        )

    def _auction(self, token: sales.Standing) -> seen.Auction:
        return seen.Auction(
            least_bid=token.least_bid_wei or 0,
            starts_at=token.starts_at and token.starts_at + self._world_lead,
            ends_at=token.ends_at and token.ends_at + self._world_lead,
            best_bid=token.bid_wei or 0,
            leading=token.bidder == self.address,
        )

    @cached_property
    def _world_lead(self) -> int:
        """Nothing on the dev chain. Any other keeps the wall clock's time."""
        return clock.now() - sales.now()
