"""What the chain's logs come to. Only `sales.index_rows` writes these, again after a reorg."""

from datetime import UTC, datetime
from typing import Any, Self

from django.db import models
from django.db.models import Q

from apps.chain import bazaar_terms
from apps.chain.fields import WeiField
from apps.chain.models import ZERO_ADDRESS, Log
from apps.nfts.models.tokens import Token

# The index must go on even past a token that the portal has no record of.
UNCHECKED: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False}


def _address_field(help_text: str = "") -> "models.CharField[str, str]":
    return models.CharField(max_length=42, blank=True, db_index=True, help_text=help_text)


class StandingQuerySet(models.QuerySet["Standing"]):
    """`now` is `sales.now()`: an auction ends by the clock, with no block to mark it."""

    def for_sale(self, now: int) -> Self:
        # Put as a range and a denial, which SQLite answers from `standings_for_sale` alone.
        asking = self.filter(Q(approved=True) | Q(in_escrow=True), asking_wei__gte=0)
        return asking.exclude(ends_at__lte=now)

    def running(self, now: int) -> Self:
        return self.filter(starts_at__lte=now, ends_at__gt=now)

    def timed(self, now: int) -> Self:
        """Those with an auction yet to end, or an offer that cannot be cancelled yet."""
        return self.filter(
            Q(ends_at__gt=now) | Q(offered_at__gte=now - bazaar_terms.OFFER_LOCK_SECONDS)
        )

    def ended(self, now: int) -> Self:
        """Auctions that wait for someone to settle them."""
        return self.filter(ends_at__lte=now)


class Standing(models.Model):
    """A token in the Bazaar, as the chain has it. Amounts are without the buyer's fee."""

    class AuctionKind(models.TextChoices):
        RESERVE = "reserve"
        SCHEDULED = "scheduled"

    class Stage(models.TextChoices):
        HELD = "held", "Not for sale"
        PRICED = "priced", "For sale"
        RESERVE = "reserve", "Waiting for a first bid"
        SCHEDULED = "scheduled", "Auction to come"
        RUNNING = "running", "Auction running"
        ENDED = "ended", "Auction ended"
        BURNED = "burned", "Burned"

    token = models.OneToOneField(Token, primary_key=True, related_name="standing", **UNCHECKED)
    holder = _address_field("The Bazaar while in escrow, and zero once burned.")
    seller = _address_field("Whose it is: the holder, or whoever put it in escrow.")
    in_escrow = models.BooleanField(default=False)
    approved = models.BooleanField(default=False, help_text="The seller lets the Bazaar move it.")
    royalty_receiver = _address_field()
    last_sale_wei = WeiField(null=True, help_text="Empty until its first sale.")
    price_wei = WeiField(null=True, help_text="At which anyone may buy it.")

    auction = models.CharField(max_length=9, choices=AuctionKind, blank=True)
    reserve_wei = WeiField(null=True)
    duration = models.IntegerField(null=True, help_text="In seconds, with any extension.")
    starts_at = models.BigIntegerField(null=True, help_text="Empty until a reserve is met.")
    ends_at = models.BigIntegerField(null=True, db_index=True)
    bid_wei = WeiField(null=True)
    bidder = _address_field()

    offer_wei = WeiField(null=True)
    offerer = _address_field()
    offered_at = models.BigIntegerField(null=True)
    offer_declined = models.BooleanField(default=False, help_text="By its present holder.")

    asking_wei = WeiField(null=True, help_text="The bid, price or reserve.")
    changed_at = models.BigIntegerField(default=0, help_text="The time of its last event.")

    objects = StandingQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["asking_wei", "token", "ends_at", "approved", "in_escrow"],
                name="standings_for_sale",
            )
        ]

    def __str__(self) -> str:
        return f"token {self.pk}"

    @property
    def is_burned(self) -> bool:
        return self.holder == ZERO_ADDRESS

    @property
    def least_bid_wei(self) -> int | None:
        if not self.auction:
            return None
        return max(self.reserve_wei or 0, bazaar_terms.least_over(self.bid_wei or 0))

    @property
    def least_offer_wei(self) -> int:
        return bazaar_terms.least_over(self.offer_wei or 0)

    @property
    def offer_unlocks_at(self) -> int | None:
        """The first second at which the offer can be cancelled."""
        return (
            None
            if self.offered_at is None
            else self.offered_at + bazaar_terms.OFFER_LOCK_SECONDS + 1
        )

    def stage(self, now: int) -> Stage:
        if self.is_burned:
            return self.Stage.BURNED
        if self.starts_at is not None and self.ends_at is not None:
            if now < self.starts_at:
                return self.Stage.SCHEDULED
            return self.Stage.RUNNING if now < self.ends_at else self.Stage.ENDED
        if self.approved and self.price_wei:
            return self.Stage.PRICED
        return self.Stage.RESERVE if self.approved and self.auction else self.Stage.HELD


class Entry(models.Model):
    """A row made from one log, and lost with it. Ids only grow, so one can serve as a cursor."""

    log = models.OneToOneField(Log, models.CASCADE, related_name="+")
    key = models.CharField(max_length=100, help_text="The same if a reorg mines it again.")
    at = models.BigIntegerField(help_text="Its block's time: world time on the dev chain.")
    transaction_hash = models.CharField(max_length=66, db_index=True)

    class Meta:
        abstract = True
        ordering = ["pk"]

    @property
    def moment(self) -> datetime:
        return datetime.fromtimestamp(self.at, UTC)


class MarketEvent(Entry):
    """One line of a token's provenance."""

    class Kind(models.TextChoices):
        MINTED = "minted"  # actor: the creator
        TRANSFERRED = "transferred"  # from the actor to the counterparty, outside any sale
        BURNED = "burned"
        PRICED = "priced"  # counterparty: the only one who may buy, if any
        UNPRICED = "unpriced"
        OFFERED = "offered"  # counterparty: whose offer it displaced, if any
        OFFER_CANCELLED = "offer_cancelled"
        OFFER_DECLINED = "offer_declined"  # by the holder; counterparty: whose offer it is
        AUCTION_OPENED = "auction_opened"  # amount: the reserve; text: the kind
        AUCTION_CANCELLED = "auction_cancelled"
        BID = "bid"  # counterparty: who was outbid, if anyone
        # In these three the actor is the buyer, and the counterparty the seller.
        BOUGHT = "bought"
        OFFER_ACCEPTED = "offer_accepted"
        AUCTION_WON = "auction_won"
        AUCTION_UNSOLD = "auction_unsold"
        COMMENTED = "commented"
        REVISED = "revised"  # text: the new URI
        ROYALTIES_PASSED = "royalties_passed"

    SALES = (Kind.BOUGHT, Kind.OFFER_ACCEPTED, Kind.AUCTION_WON)

    token = models.ForeignKey(Token, related_name="history", **UNCHECKED)
    kind = models.CharField(max_length=20, choices=Kind)
    actor = _address_field()
    counterparty = _address_field()
    amount_wei = WeiField(null=True, help_text="Without the buyer's fee.")
    royalty_wei = WeiField(default=0)
    proceeds_wei = WeiField(default=0, help_text="What the seller's payees got.")
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"token {self.token_id} {self.get_kind_display().lower()}"


class HiddenComment(models.Model):
    """A comment that the operator keeps off the pages. It outlasts a rewriting of the index."""

    key = models.CharField(max_length=100, primary_key=True, help_text="Of its market event.")

    def __str__(self) -> str:
        return self.key

    @classmethod
    def covers_event(cls) -> models.Exists:
        """For a query of market events."""
        return models.Exists(cls.objects.filter(key=models.OuterRef("key")))


class Payment(Entry):
    """Ether that the Bazaar paid out, or kept for a receiver who refused it."""

    class Reason(models.TextChoices):
        # In the order of the contract's enum.
        REFUND = "refund"  # of a bid or an offer, with its fee
        PROCEEDS = "proceeds"
        ROYALTY = "royalty"
        FEE = "fee"  # the buyer's fee and any commission, to the operator

    token = models.ForeignKey(Token, related_name="payments", **UNCHECKED)
    receiver = _address_field()
    reason = models.CharField(max_length=8, choices=Reason)
    amount_wei = WeiField()
    kept = models.BooleanField(help_text="It was refused, and left to be withdrawn.")

    def __str__(self) -> str:
        return f"{self.reason} to {self.receiver}"


class BazaarAccount(models.Model):
    """An address that has approved the Bazaar, or been owed by it."""

    address = models.CharField(max_length=42, primary_key=True)
    approved = models.BooleanField(default=False, help_text="The Bazaar may move its tokens.")
    owed_wei = WeiField(default=0, help_text="Payments that it refused, and may withdraw.")

    def __str__(self) -> str:
        return self.address
