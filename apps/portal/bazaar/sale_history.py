"""Market events as sentences, with each address named for whoever is reading."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.bazaar.collectors.wallets import short_address
from apps.chain.amounts import WEI_PER_ETH, in_eth
from apps.chain.indexing import confirmations
from apps.chain.models import BAZAAR, Deployment
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.records import PlacedBid
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Golem, Record
from apps.market.models import ClosedCandle
from apps.nfts.models import HiddenComment, MarketEvent

Kind = MarketEvent.Kind
Reasons = dict[tuple[str, int, int], str]  # by bidder, token and wei

_SENTENCES = {
    Kind.MINTED: "{actor} minted {it}.",
    Kind.TRANSFERRED: "{actor} sent {it} to {other}.",
    Kind.BURNED: "{actor} burned {it}.",
    Kind.PRICED: "{actor} listed {it} at {amount}.",
    Kind.UNPRICED: "{actor} took {it} off sale.",
    Kind.OFFERED: "{actor} offered {amount} for {it}.",
    Kind.OFFER_CANCELLED: "{actor} withdrew an offer of {amount} for {it}.",
    Kind.OFFER_DECLINED: "{actor} declined an offer of {amount} for {it}, from {other}.",
    Kind.AUCTION_OPENED: "{actor} put {it} up for auction, from {amount}.",
    Kind.AUCTION_CANCELLED: "{actor} called off the auction of {it}.",
    Kind.BID: "{actor} bid {amount} for {it}.",
    Kind.BOUGHT: "{actor} bought {it} from {other} for {amount}.",
    Kind.OFFER_ACCEPTED: "{actor} bought {it} from {other}, by an offer of {amount}.",
    Kind.AUCTION_WON: "{actor} won {it} at auction from {other}, for {amount}.",
    Kind.AUCTION_UNSOLD: "Nobody bid for {it}.",
    Kind.COMMENTED: "{actor} commented on {it}: “{text}”",
    Kind.REVISED: "A new self-rating of {it} went on chain.",
    Kind.ROYALTIES_PASSED: "The royalties of {it} passed to {other}.",
}
_HIDDEN_COMMENT = "{actor} commented on {it}. The operator has hidden the words."
BIDDING = (Kind.BID, Kind.OFFERED, Kind.BOUGHT)
BOOKKEEPING = (Kind.MINTED, Kind.REVISED, Kind.ROYALTIES_PASSED, Kind.COMMENTED)


class AddressNames:
    """A Golem goes by its name, unless it is hidden. A person goes by their address alone."""

    def __init__(self, addresses: Iterable[str], reader: Collection[str]) -> None:
        self._reader = reader
        golems = Golem.objects.filter(wallet__address__in=set(addresses), hidden=False)
        self._golems = {
            address: (pk, name)
            for address, pk, name in golems.values_list("wallet__address", "pk", "name")
        }
        self._bazaar = Deployment.objects.filter(name=BAZAAR).values_list("address").first()

    def of(self, address: str, *, first_word: bool = False) -> SafeString:
        if address in self._reader:
            return SafeString("You" if first_word else "you")
        if address in self._golems:
            pk, name = self._golems[address]
            return format_html('<a href="{}">{}</a>', reverse("art:index", args=[pk]), name)
        if (address,) == self._bazaar:
            return SafeString("The Bazaar" if first_word else "the Bazaar")
        return format_html('<code title="{}">{}</code>', address, short_address(address))


class HistoryLine(NamedTuple):
    event: MarketEvent
    sentence: SafeString
    is_self_bid: bool
    reason: str  # of a Golem's bid
    royalty: str
    is_unconfirmed: bool


def price_then() -> Subquery:
    """The price of ether at a row's own `at`."""
    closed = ClosedCandle.objects.filter(closes_at__lte=OuterRef("at")).order_by("-closes_at")
    return Subquery(closed.values("close")[:1])


def with_details(events: QuerySet[MarketEvent]) -> QuerySet[MarketEvent]:
    """All that `history_lines` reads."""
    events = events.select_related("token__golem__wallet").defer("token__golem__rack")
    return events.annotate(
        eth_price=price_then(), is_hidden=HiddenComment.covers_event(), block=F("log__block_number")
    )


def history_lines(
    events: Iterable[MarketEvent], reader: Collection[str], *, titled: bool
) -> list[HistoryLine]:
    """With `titled`, each sentence names its token. Without, the page is about that token."""
    events = list(events)
    names = AddressNames(
        (each for event in events for each in (event.actor, event.counterparty)), reader
    )
    confirmed = confirmations.confirmed_through()
    reasons = _reasons_for_bids(events)
    return [_history_line(event, names, titled, confirmed, reasons) for event in events]


def money(wei: int, eth_price: float | None) -> SafeString:
    if not eth_price:
        return format_html('<span class="money">{}</span>', in_eth(wei))
    dollars = words.dollars(round(wei / WEI_PER_ETH * eth_price * DOLLAR))
    return format_html('<span class="money">{} <span>({})</span></span>', in_eth(wei), dollars)


def _reasons_for_bids(events: list[MarketEvent]) -> Reasons:
    bids = [event for event in events if event.kind in BIDDING]
    rows = Record.objects.filter(
        golem__wallet__address__in={bid.actor for bid in bids},
        kind=PlacedBid.kind,
        data__token_id__in=[bid.token_id for bid in bids],
    )
    return {
        (address, bid.token_id, bid.wei): bid.attachment.reason
        for address, data in rows.order_by("number").values_list("golem__wallet__address", "data")
        for bid in [PlacedBid.model_validate(data)]
    }


def _history_line(
    event: Any, names: AddressNames, titled: bool, confirmed_through: int, reasons: Reasons
) -> HistoryLine:
    token, eth_price = event.token, event.eth_price
    title = format_html('<a href="{}">{}</a>', token.get_absolute_url(), token.public_title)
    sentence = format_html(
        _HIDDEN_COMMENT if event.is_hidden else _SENTENCES[Kind(event.kind)],
        actor=names.of(event.actor, first_word=True),
        other=names.of(event.counterparty),
        it=title if titled else "it",
        amount=money(event.amount_wei or 0, eth_price),
        text=event.text,
    )
    by_maker = event.actor == token.golem.wallet.address
    is_self_bid = by_maker and event.kind in (*BIDDING, *MarketEvent.SALES)
    royalty = money(event.royalty_wei, eth_price) if event.royalty_wei else ""
    bid = (event.actor, token.pk, event.amount_wei)
    reason = reasons.get(bid, "") if event.kind in BIDDING else ""
    is_recent = event.block > confirmed_through
    return HistoryLine(
        event, sentence, is_self_bid, reason, royalty, is_recent and event.kind in MarketEvent.SALES
    )
