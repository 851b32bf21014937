"""Each thing that a person can do in the Bazaar: what it asks, what it costs, what it sends."""

from decimal import ROUND_CEILING, Context
from typing import Any, ClassVar, NamedTuple, cast

from django import forms

from apps.bazaar.collectors import holders
from apps.chain import bazaar_terms
from apps.chain.amounts import exact_eth
from apps.chain.calls import Call
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import HOUR, MINUTE
from apps.nfts import sales
from apps.nfts.models import Standing
from apps.nfts.sales.checks import need
from apps.portal.bazaar.sale_history import short_address
from apps.portal.layout.fields import Choices, EtherField, typed_eth

# A start that is nearer than this could pass before the call is mined.
LEAST_WAIT_HOURS = 1
NO_OFFERS = "Nobody is there to answer an offer for this token."


class Line(NamedTuple):
    name: str
    wei: int


class Deal(forms.Form):
    """A form with no visible field goes straight to its bill, whose last line is the total."""

    title: ClassVar[str]
    note: ClassVar[str] = ""
    signer: ClassVar[str] = ""  # the field of the standing that names the only wallet that may
    for_golems: ClassVar[bool] = False  # an owner may do it with what their Golem holds

    def __init__(self, standing: Standing, addresses: list[str], data: Any = None) -> None:
        """`addresses` are those of the person who asks."""
        self.standing, self.addresses = standing, addresses
        super().__init__(data, initial=self.suggestions(), label_suffix="")

    def suggestions(self) -> dict[str, Any]:
        return {}

    def calls(self, by: sales.Trader) -> list[Call]:
        raise NotImplementedError

    def bill(self) -> list[Line]:
        return []

    def summary(self) -> str:
        """In the imperative, for the button that confirms it."""
        return self.title

    def agreed(self) -> dict[str, Any]:
        """The fields again, with dollars fixed as the ether that the bill showed."""
        return self.cleaned_data | ({"amount": typed_eth(self.wei)} if self.wei else {})

    @property
    def wei(self) -> int:
        return int(self.cleaned_data.get("amount", 0))


class Paying(Deal):
    amount = EtherField(label="Amount")

    def bill(self) -> list[Line]:
        total = sales.with_fee(self.wei)
        fee = Line(f"Buyer's fee, {bazaar_terms.FEE_PERCENT}%", total - self.wei)
        return [Line("Amount", self.wei), fee, Line("You pay", total)]


class Earning(Deal):
    signer = "seller"

    def bill(self) -> list[Line]:
        if self.standing.last_sale_wei is None:
            name, points = "Commission on a first sale", 100 * bazaar_terms.COMMISSION_PERCENT
        else:
            name, points = "The artist's royalty", self.standing.token.intent.payload["royalty_bps"]
        cut = Line(f"{name}, {points / 100:g}%", self.wei * points // 10_000)
        return [Line("Amount", self.wei), cut, Line("You receive", self.wei - cut.wei)]


class Bid(Paying):
    title = "Bid"
    note = (
        "A bid cannot be taken back. If you are outbid, it returns to you at once, with its fee."
        f" A bid in the last {bazaar_terms.EXTENSION_SECONDS // MINUTE} minutes of world time"
        " moves the end."
    )

    def suggestions(self) -> dict[str, Any]:
        return _at_least(self.standing.least_bid_wei or 0)

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.bid(by, self.standing, self.wei)

    def summary(self) -> str:
        return f"Bid {exact_eth(self.wei)}"


class Offer(Paying):
    title = "Make an offer"
    note = (
        "The Bazaar keeps it until the holder accepts, someone offers more, or you cancel, which"
        f" you can after {bazaar_terms.OFFER_LOCK_SECONDS // MINUTE} minutes of world time."
    )

    def suggestions(self) -> dict[str, Any]:
        return _at_least(self.standing.least_offer_wei)

    def calls(self, by: sales.Trader) -> list[Call]:
        calls = sales.offer(by, self.standing, self.wei)
        need(holders.takes_offers(self.standing), NO_OFFERS)
        return calls

    def summary(self) -> str:
        return f"Offer {exact_eth(self.wei)}"


class Buy(Paying):
    title = "Buy"
    amount = EtherField(widget=forms.HiddenInput)

    def suggestions(self) -> dict[str, Any]:
        return {"amount": typed_eth(self.standing.price_wei or 1)}

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.buy(by, self.standing, self.wei)

    def summary(self) -> str:
        return "Buy it"


class Accept(Earning):
    title = "Accept the offer"
    for_golems = True
    amount = EtherField(widget=forms.HiddenInput)

    def suggestions(self) -> dict[str, Any]:
        return {"amount": typed_eth(self.standing.offer_wei or 1)}

    def calls(self, by: sales.Trader) -> list[Call]:
        self.by_golem = by.address not in self.addresses
        is_own = self.by_golem and self.standing.offerer in self.addresses
        need(not is_own, "The offer is your own: cancel it instead.")
        return sales.accept_offer(by, self.standing, self.wei)

    def bill(self) -> list[Line]:
        *parts, total = super().bill()
        return [*parts, total._replace(name="Your Golem receives") if self.by_golem else total]


class Decline(Deal):
    title = "Decline the offer"
    note = "It is said on the chain, and whoever made the offer is told."
    signer = "seller"
    for_golems = True
    amount = EtherField(widget=forms.HiddenInput)

    def suggestions(self) -> dict[str, Any]:
        return {"amount": typed_eth(self.standing.offer_wei or 1)}

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.decline_offer(by, self.standing, self.wei)

    def bill(self) -> list[Line]:
        return [Line("You decline", self.wei)]


class Take(Deal):
    title = "Take it into your wallet"
    note = "It is then yours to keep, sell or send. Its royalties stay your Golem's while it lives."
    signer = "seller"
    for_golems = True
    to = forms.ChoiceField(label="Into the wallet")

    def __init__(self, standing: Standing, addresses: list[str], data: Any = None) -> None:
        super().__init__(standing, addresses, data)
        field = cast(forms.ChoiceField, self.fields["to"])
        field.choices = [(address, address) for address in addresses]
        if len(addresses) == 1:
            field.widget = forms.HiddenInput()

    def suggestions(self) -> dict[str, Any]:
        return {"to": next(iter(self.addresses), "")}

    def calls(self, by: sales.Trader) -> list[Call]:
        need(by.address not in self.addresses, "This token is yours already.")
        need(self.standing.token.occasion != "dream", "A Golem keeps or sells its dreams itself.")
        return sales.transfer(by, self.standing, self.cleaned_data["to"])

    def summary(self) -> str:
        return f"Take it into {short_address(self.cleaned_data['to'])}"


class Sell(Earning):
    title = "Sell"
    note = "It takes the place of any price, or auction not yet begun, that the token has."
    WAYS: ClassVar[dict[str, str]] = {
        "price": "The first to pay it has the token.",
        "reserve": "An auction that starts when someone bids the amount.",
        "scheduled": "An auction that starts at a set time. The Bazaar holds the token from now.",
    }

    way = forms.ChoiceField(choices=WAYS, widget=Choices, label="How")
    amount = EtherField(label="Price, or least bid")
    hours = forms.IntegerField(
        min_value=1,
        max_value=bazaar_terms.LONGEST_AUCTION_SECONDS // HOUR,
        label="Hours that the auction runs",
        help_text="In world time.",
    )
    wait = forms.IntegerField(
        min_value=LEAST_WAIT_HOURS, max_value=30 * 24, label="Hours until it starts"
    )

    def suggestions(self) -> dict[str, Any]:
        last = self.standing.asking_wei or self.standing.last_sale_wei or 0
        return {"way": "price", "hours": 24, "wait": LEAST_WAIT_HOURS} | _at_least(last)

    def calls(self, by: sales.Trader) -> list[Call]:
        way, seconds = self.cleaned_data["way"], self.cleaned_data["hours"] * HOUR
        if way == "price":
            return sales.set_price(by, self.standing, self.wei)
        if way == "reserve":
            return sales.start_reserve_auction(by, self.standing, self.wei, seconds)
        starts_at = by.now + self.cleaned_data["wait"] * HOUR
        return sales.start_scheduled_auction(by, self.standing, self.wei, seconds, starts_at)

    def summary(self) -> str:
        if self.cleaned_data["way"] == "price":
            return f"List it at {exact_eth(self.wei)}"
        length = words.count(self.cleaned_data["hours"], "hour")
        return f"Auction it for {length}, from {exact_eth(self.wei)}"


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

    def bill(self) -> list[Line]:
        return [Line("Back to you, with its fee", sales.with_fee(self.standing.offer_wei or 0))]


class Settle(Deal):
    title = "Settle the auction"
    note = "Anyone may. It hands the token to the winner and pays the seller."

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.settle(by, self.standing)


class Give(Deal):
    title = "Send it"
    note = "This cannot be undone."
    signer = "seller"
    to = forms.CharField(label="To the address", max_length=100)

    def calls(self, by: sales.Trader) -> list[Call]:
        return sales.transfer(by, self.standing, self.cleaned_data["to"])

    def summary(self) -> str:
        return f"Send it to {self.cleaned_data['to']}"


class Withdraw(Deal):
    title = "Withdraw what you are owed"
    note = "Your wallet refused a payment, so the Bazaar has kept it for you."

    def calls(self, by: sales.Trader) -> list[Call]:
        self.owed_wei = by.owed_wei
        return sales.withdraw_refund(by)

    def bill(self) -> list[Line]:
        return [Line("You receive", self.owed_wei)]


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
    "send": Give,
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


def _at_least(wei: int) -> dict[str, str]:
    rounded_up = int(Context(prec=3, rounding=ROUND_CEILING).create_decimal(wei))
    return {"amount": typed_eth(rounded_up)} if wei > 1 else {}
