"""Each thing that a person can do in the Bazaar: what it costs, and what it sends."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from apps.bazaar.collectors import holders
from apps.bazaar.collectors.wallets import short_address
from apps.chain import bazaar_terms
from apps.chain.amounts import exact_eth
from apps.chain.calls import Call
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import HOUR, MINUTE
from apps.nfts import sales
from apps.nfts.models import Standing
from apps.nfts.sales.checks import need

# A start that is nearer than this could pass before the call is mined.
LEAST_WAIT_HOURS = 1
NO_OFFERS = "Nobody is there to answer an offer for this token."


class BillLine(NamedTuple):
    name: str
    wei: int


@dataclass
class Deal:
    standing: Standing
    addresses: list[str]  # those of the person who asks
    amount: int = field(default=0, kw_only=True)  # in wei

    title: ClassVar[str]
    note: ClassVar[str] = ""
    signer: ClassVar[str] = ""  # the field of the standing that names the only wallet that may
    for_golems: ClassVar[bool] = False  # an owner may do it with what their Golem holds

    def calls(self, by: sales.Trader) -> list[Call]:
        raise NotImplementedError

    def bill(self, by: sales.Trader) -> list[BillLine]:
        """Its last line is the total."""
        return []

    def summary(self) -> str:
        """In the imperative, for the button that confirms it."""
        return self.title


class Paying(Deal):
    def bill(self, by: sales.Trader) -> list[BillLine]:
        total = sales.with_fee(self.amount)
        fee = BillLine(f"Buyer's fee, {bazaar_terms.FEE_PERCENT}%", total - self.amount)
        return [BillLine("Amount", self.amount), fee, BillLine("You pay", total)]


class Earning(Deal):
    signer = "seller"

    def bill(self, by: sales.Trader) -> list[BillLine]:
        if self.standing.last_sale_wei is None:
            name, points = "Commission on a first sale", 100 * bazaar_terms.COMMISSION_PERCENT
        else:
            name, points = "The artist's royalty", self.standing.token.intent.payload["royalty_bps"]
        cut = BillLine(f"{name}, {points / 100:g}%", self.amount * points // 10_000)
        return [
            BillLine("Amount", self.amount),
            cut,
            BillLine("You receive", self.amount - cut.wei),
        ]


class Bid(Paying):
    title = "Bid"
    note = (
        "A bid cannot be taken back. If you are outbid, it returns to you at once, with its fee."
        f" A bid in the last {bazaar_terms.EXTENSION_SECONDS // MINUTE} minutes of world time"
        " moves the end."
    )

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.bid(by, self.standing, self.amount)

    def summary(self) -> str:
        return f"Bid {exact_eth(self.amount)}"


class Offer(Paying):
    title = "Make an offer"
    note = (
        "The Bazaar keeps it until the holder accepts, someone offers more, or you cancel, which"
        f" you can after {bazaar_terms.OFFER_LOCK_SECONDS // MINUTE} minutes of world time."
    )

    def calls(self, by: sales.Trader) -> list[Call]:
        calls = sales.offer(by, self.standing, self.amount)
        need(holders.takes_offers(self.standing), NO_OFFERS)
        return calls

    def summary(self) -> str:
        return f"Offer {exact_eth(self.amount)}"


class Buy(Paying):
    title = "Buy"

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.buy(by, self.standing, self.amount)

    def summary(self) -> str:
        return "Buy it"


class Accept(Earning):
    title = "Accept the offer"
    for_golems = True

    def calls(self, by: sales.Trader) -> list[Call]:
        is_own = by.address not in self.addresses and self.standing.offerer in self.addresses
        need(not is_own, "The offer is your own: cancel it instead.")
        return sales.accept_offer(by, self.standing, self.amount)

    def bill(self, by: sales.Trader) -> list[BillLine]:
        by_golem = by.address not in self.addresses
        *parts, total = super().bill(by)
        return [*parts, total._replace(name="Your Golem receives") if by_golem else total]


class Decline(Deal):
    title = "Decline the offer"
    note = "It is said on the chain, and whoever made the offer is told."
    signer = "seller"
    for_golems = True

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.decline_offer(by, self.standing, self.amount)

    def bill(self, by: sales.Trader) -> list[BillLine]:
        return [BillLine("You decline", self.amount)]


@dataclass
class Take(Deal):
    to: str

    title = "Take it into your wallet"
    note = "It is then yours to keep, sell or send. Its royalties stay your Golem's while it lives."
    signer = "seller"
    for_golems = True

    def calls(self, by: sales.Trader) -> list[Call]:
        need(by.address not in self.addresses, "This token is yours already.")
        need(self.standing.token.occasion != "dream", "A Golem keeps or sells its dreams itself.")
        return sales.transfer(by, self.standing, self.to)

    def summary(self) -> str:
        return f"Take it into {short_address(self.to)}"


@dataclass
class Sell(Earning):
    way: Literal["price", "reserve", "scheduled"]
    hours: int  # that an auction runs
    wait: int  # hours until a scheduled one starts

    title = "Sell"
    note = "It takes the place of any price, or auction not yet begun, that the token has."

    def calls(self, by: sales.Trader) -> list[Call]:
        way, seconds = self.way, self.hours * HOUR
        if way == "price":
            return sales.set_price(by, self.standing, self.amount)
        if way == "reserve":
            return sales.start_reserve_auction(by, self.standing, self.amount, seconds)
        starts_at = by.now + self.wait * HOUR
        return sales.start_scheduled_auction(by, self.standing, self.amount, seconds, starts_at)

    def summary(self) -> str:
        if self.way == "price":
            return f"List it at {exact_eth(self.amount)}"
        length = words.count(self.hours, "hour")
        return f"Auction it for {length}, from {exact_eth(self.amount)}"


class Unlist(Deal):
    title = "Take it off sale"
    signer = "seller"

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.unlist(by, self.standing)


class CancelOffer(Deal):
    title = "Cancel your offer"
    signer = "offerer"

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.cancel_offer(by, self.standing)

    def bill(self, by: sales.Trader) -> list[BillLine]:
        return [BillLine("Back to you, with its fee", sales.with_fee(self.standing.offer_wei or 0))]


class Settle(Deal):
    title = "Settle the auction"
    note = "Anyone may. It hands the token to the winner and pays the seller."

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.settle(by, self.standing)


@dataclass
class Send(Deal):
    to: str

    title = "Send it"
    note = "This cannot be undone."
    signer = "seller"

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.transfer(by, self.standing, self.to)

    def summary(self) -> str:
        return f"Send it to {self.to}"


class Withdraw(Deal):
    title = "Withdraw what you are owed"
    note = "Your wallet refused a payment, so the Bazaar has kept it for you."

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.withdraw_refund(by)

    def bill(self, by: sales.Trader) -> list[BillLine]:
        return [BillLine("You receive", by.owed_wei)]


DEALS: dict[str, type[Deal]] = {
    "buy": Buy,
    "bid": Bid,
    "settle": Settle,
    "accept": Accept,
    "decline": Decline,
    "take": Take,
    "sell": Sell,
    "unlist": Unlist,
    "offer": Offer,
    "cancel-offer": CancelOffer,
    "send": Send,
}


def open_to(
    addresses: list[str], standing: Standing, now: int, *, is_their_golems: bool
) -> dict[str, str]:
    """Titles of the deals worth a button, likeliest first. `sales` still has the last word."""
    stage, is_seller = standing.stage(now), standing.seller in addresses
    holds = is_seller and not standing.in_escrow
    may_buy = not is_seller and not standing.is_burned
    keeps = is_their_golems and not standing.in_escrow
    answers = (holds or keeps) and standing.offer_wei and standing.offerer not in addresses
    is_open = {
        "buy": may_buy and stage == "priced",
        "bid": may_buy and stage in ("reserve", "running"),
        "settle": stage == "ended",
        "accept": answers,
        "decline": answers and not standing.offer_declined,
        "take": keeps and standing.token.occasion != "dream",
        "sell": holds,
        "unlist": is_seller and stage in ("priced", "reserve", "scheduled"),
        "offer": may_buy and not standing.in_escrow and holders.takes_offers(standing),
        "cancel-offer": standing.offerer in addresses,
        "send": holds,
    }
    return {name: deal.title for name, deal in DEALS.items() if is_open[name]}
