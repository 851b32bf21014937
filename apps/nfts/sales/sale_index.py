"""What one token's logs come to, by the Bazaar's own rules. It reads and writes no rows."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from apps.chain.models import ZERO_ADDRESS, Log
from apps.nfts.models import MarketEvent, Payment, Standing

Kind = MarketEvent.Kind
Reason = Payment.Reason

ANYONE = ZERO_ADDRESS
# The contract takes any start at all. This one is in the year 9000, and still fits a date.
LATEST_START = 221_845_392_000


def declining(offer_wei: int) -> str:
    """The contract has no call for saying no, so a holder says it in this comment."""
    return f"Offer declined: {offer_wei} wei"


@dataclass
class Price:
    seller: str
    amount: int


@dataclass
class Auction:
    seller: str
    kind: str
    reserve: int
    duration: int
    start: int | None
    bidder: str = ""
    bid: int | None = None


class TokenHistory:
    """Listings are kept as the contract keeps them: dormant while their seller lacks the token."""

    def __init__(self, token_id: int, logs: Iterable[Log], bazaar: str) -> None:
        self.events: list[MarketEvent] = []
        self.payments: list[Payment] = []
        self.standing = Standing(token_id=token_id)
        self._bazaar = bazaar
        self._price: Price | None = None  # for anyone; one for a single buyer is only history
        self._auction: Auction | None = None
        self._places: Counter[str] = Counter()
        # Since the last event, and so belonging to the next sale.
        self._paid: Counter[str] = Counter()
        for log in logs:
            # Before the mint there can only be comments, on a token that did not exist.
            if self.standing.holder or log.name == "Transfer":
                self._read(log)
        self._show_listings()

    def _read(self, log: Log) -> None:
        self._places[log.transaction_hash] += 1
        said = {name.removeprefix("_"): value for name, value in log.arguments.items()}
        if said.get("currencyAddress", ZERO_ADDRESS) != ZERO_ADDRESS:
            return
        match log.name:
            case "Transfer":
                self._move(log, said["from"], said["to"])
            case "Minted":
                self.standing.royalty_receiver = said["creator"]
            case "RoyaltiesPassed":
                giver = self.standing.royalty_receiver
                self.standing.royalty_receiver = said["receiver"]
                self._note(log, Kind.ROYALTIES_PASSED, giver, said["receiver"])
            case "Revised":
                self._note(log, Kind.REVISED, "", text=said["uri"])
            case "Comment":
                text = bytes.fromhex(said["text"]).decode(errors="replace").replace("\0", "\ufffd")
                self._read_comment(log, said["author"], text)
            case "Paid":
                self._pay(log, said)
            case "NewAuction" | "CancelAuction" | "AuctionBid" | "AuctionSettled":
                self._read_auction(log, said)
            case _:
                self._read_marketplace(log, said)

    def _read_comment(self, log: Log, author: str, text: str) -> None:
        token = self.standing
        if author == token.holder and token.offer_wei and text == declining(token.offer_wei):
            token.offer_declined = True
            self._note(log, Kind.OFFER_DECLINED, author, token.offerer, token.offer_wei)
        else:
            self._note(log, Kind.COMMENTED, author, text=text)

    def _read_marketplace(self, log: Log, said: dict[str, Any]) -> None:
        token = self.standing
        match log.name:
            case "SetSalePrice":
                target, amount = said["target"], said["amount"]
                if target == ANYONE:
                    self._price = Price(token.holder, amount)
                kind = Kind.PRICED if amount else Kind.UNPRICED
                self._note(log, kind, token.holder, target, amount or None)
            case "Sold":
                buyer = said["buyer"]
                self._price = None
                if token.offerer == buyer:
                    self._drop_offer()
                self._sell(log, Kind.BOUGHT, buyer, said)
            case "OfferPlaced":
                self._note(log, Kind.OFFERED, said["bidder"], token.offerer, said["amount"])
                token.offerer, token.offer_wei = said["bidder"], said["amount"]
                token.offered_at, token.offer_declined = log.time, False
            case "CancelOffer":
                self._drop_offer()
                self._note(log, Kind.OFFER_CANCELLED, said["bidder"], "", said["amount"])
            case "AcceptOffer":
                self._drop_offer()
                self._price = None
                self._sell(log, Kind.OFFER_ACCEPTED, said["bidder"], said)

    def _read_auction(self, log: Log, said: dict[str, Any]) -> None:
        match log.name:
            case "NewAuction":
                # The event names no kind, but only a scheduled auction is in escrow by now.
                scheduled = self.standing.holder == self._bazaar
                seller, reserve = said["auctionCreator"], said["minimumBid"]
                kind = Standing.AuctionKind.SCHEDULED if scheduled else Standing.AuctionKind.RESERVE
                start = min(said["startingTime"], LATEST_START) if scheduled else None
                self._auction = Auction(seller, kind, reserve, said["lengthOfAuction"], start)
                self._absorb_transfer(log, seller, self._bazaar)
                self._note(log, Kind.AUCTION_OPENED, seller, "", reserve, text=kind)
            case "CancelAuction":
                self._auction = None
                self._absorb_transfer(log, self._bazaar, said["auctionCreator"])
                self._note(log, Kind.AUCTION_CANCELLED, said["auctionCreator"])
            case "AuctionBid" if auction := self._auction:
                if said["startedAuction"]:
                    auction.start = log.time
                    self._absorb_transfer(log, auction.seller, self._bazaar)
                auction.duration = said["newAuctionLength"] or auction.duration
                self._note(log, Kind.BID, said["bidder"], auction.bidder, said["amount"])
                auction.bidder, auction.bid = said["bidder"], said["amount"]
            case "AuctionSettled" if said["amount"]:
                self._auction = None
                self._absorb_transfer(log, self._bazaar, said["bidder"])
                self._sell(log, Kind.AUCTION_WON, said["bidder"], said)
            case "AuctionSettled":
                self._auction = None
                self._absorb_transfer(log, self._bazaar, said["seller"])
                self._note(log, Kind.AUCTION_UNSOLD, said["seller"])

    def _move(self, log: Log, sender: str, receiver: str) -> None:
        self.standing.holder, self.standing.offer_declined = receiver, False
        if sender == ZERO_ADDRESS:
            self._note(log, Kind.MINTED, receiver)
        elif receiver == ZERO_ADDRESS:
            self._note(log, Kind.BURNED, sender)
        else:
            self._note(log, Kind.TRANSFERRED, sender, receiver)

    def _absorb_transfer(self, log: Log, sender: str, receiver: str) -> None:
        """The Bazaar's own moving of the token is part of its event, and no gift."""
        last = self.events[-1]
        moved = (Kind.TRANSFERRED, log.transaction_hash, sender, receiver)
        if (last.kind, last.transaction_hash, last.actor, last.counterparty) == moved:
            self.events.pop()

    def _sell(self, log: Log, kind: str, buyer: str, said: dict[str, Any]) -> None:
        self.standing.last_sale_wei = said["amount"]
        shares = {
            "royalty_wei": self._paid.pop(Reason.ROYALTY, 0),
            "proceeds_wei": self._paid.pop(Reason.PROCEEDS, 0),
        }
        self._absorb_transfer(log, said["seller"], buyer)
        self._note(log, kind, buyer, said["seller"], said["amount"], **shares)

    def _pay(self, log: Log, said: dict[str, Any]) -> None:
        reason = list(Reason)[said["reason"]]
        self._paid[reason] += said["amount"]
        self.payments.append(
            Payment(
                **self._origin(log),
                receiver=said["receiver"],
                reason=reason,
                amount_wei=said["amount"],
                kept=said["kept"],
            )
        )

    def _note(
        self,
        log: Log,
        kind: str,
        actor: str,
        counterparty: str = "",
        amount_wei: int | None = None,
        **details: Any,
    ) -> None:
        self.standing.changed_at = log.time
        self.events.append(
            MarketEvent(
                **self._origin(log),
                kind=kind,
                actor=actor,
                counterparty="" if counterparty == ZERO_ADDRESS else counterparty,
                amount_wei=amount_wei,
                **details,
            )
        )

    def _origin(self, log: Log) -> dict[str, Any]:
        token_id, sent = self.standing.token_id, log.transaction_hash
        return {
            "log_id": log.pk,
            "token_id": token_id,
            "key": f"{sent}:{token_id}:{self._places[sent]}",
            "at": log.time,
            "transaction_hash": sent,
        }

    def _drop_offer(self) -> None:
        self.standing.offerer, self.standing.offer_wei, self.standing.offered_at = "", None, None
        self.standing.offer_declined = False

    def _show_listings(self) -> None:
        token, auction, price = self.standing, self._auction, self._price
        token.in_escrow = auction is not None and auction.start is not None
        token.seller = auction.seller if auction and token.in_escrow else token.holder
        if price and price.amount and price.seller == token.holder:
            token.price_wei = price.amount
        if auction and auction.seller == token.seller:
            token.auction, token.reserve_wei = auction.kind, auction.reserve
            token.duration, token.starts_at = auction.duration, auction.start
            token.ends_at = auction.start and auction.start + auction.duration
            token.bidder, token.bid_wei = auction.bidder, auction.bid
        token.asking_wei = token.bid_wei or token.price_wei or token.reserve_wei
