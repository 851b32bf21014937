"""A token's place in the Bazaar, as one Golem sees it. Amounts are wei, before the buyer's fee."""

from typing import Annotated, Literal

from pydantic import Field

from apps.golems.mind.protocol.terms import Shape

Wei = Annotated[int, Field(ge=0, lt=2**256)]
SaleKind = Literal["price", "reserve_auction", "scheduled_auction"]


class Auction(Shape):
    """It stands from being set up until it is cancelled or settled."""

    least_bid: Wei  # the least that the Bazaar would take next
    starts_at: int | None = None  # a reserve auction has neither date before its first bid
    ends_at: int | None = None
    best_bid: Wei = 0
    leading: bool = False  # the best bid is this Golem's

    def is_over(self, at: int) -> bool:
        return self.ends_at is not None and self.ends_at <= at

    def takes_bids(self, at: int) -> bool:
        return (self.starts_at or 0) <= at and not self.is_over(at)


class TokenView(Shape):
    # While the Bazaar has the token in escrow, its seller is the holder. Nobody holds a burned one.
    holder: Literal["self", "owner", "other", "nobody"]
    price: Wei | None = None
    auction: Auction | None = None
    best_offer: Wei = 0
    offering: bool = False  # the best offer is this Golem's
    least_offer: Wei = 1
    fee_bps: int = Field(300, ge=0, le=10_000)

    @property
    def for_sale(self) -> bool:
        return self.price is not None or self.auction is not None

    def with_fee(self, wei: int) -> int:
        return wei + wei * self.fee_bps // 10_000
