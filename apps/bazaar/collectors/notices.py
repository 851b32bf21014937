"""What others' acts in the Bazaar mean for one person."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Greatest

from apps.accounts.models import User
from apps.bazaar.collectors import holders
from apps.bazaar.collectors.wallets import followed_by
from apps.bazaar.models import NoticeMark
from apps.golems.models import Golem
from apps.nfts.models import MarketEvent, Standing

Kind = MarketEvent.Kind

_HEADLINES = {
    Kind.BID: "Bid",
    Kind.OFFERED: "Offer",
    Kind.OFFER_DECLINED: "Declined",
    Kind.AUCTION_UNSOLD: "Unsold",
    Kind.TRANSFERRED: "Received",
    Kind.BURNED: "Burned",
}


def notices_of(user: User, mine: list[str]) -> QuerySet[MarketEvent]:
    """Newest first. `mine` are the addresses that they follow."""
    by_another = ~Q(actor__in=mine)
    touching = (Kind.BID, Kind.OFFERED, Kind.OFFER_DECLINED, Kind.TRANSFERRED, *MarketEvent.SALES)
    endings = (Kind.AUCTION_WON, Kind.AUCTION_UNSOLD, Kind.OFFER_ACCEPTED)
    kinds = (
        MarketEvent.objects.filter(by_another, kind__in=touching, counterparty__in=mine),
        MarketEvent.objects.filter(kind__in=endings, actor__in=mine),
        _offers_to_answer(user, mine).filter(by_another),
        _bids_in_auctions_of(mine).filter(by_another),
        _burns_under_offers_of(mine),
    )
    # As a union. Given alternatives, SQLite would try them on every event in turn.
    first, *others = (each.order_by().values("pk") for each in kinds)
    return MarketEvent.objects.filter(pk__in=first.union(*others)).order_by("-pk")


def headline(event: MarketEvent, mine: list[str]) -> str:
    if event.kind in MarketEvent.SALES:
        return "Won" if event.actor in mine else "Sold"
    if event.kind in (Kind.BID, Kind.OFFERED) and event.counterparty in mine:
        return "Outbid"
    return _HEADLINES[Kind(event.kind)]


def unsettled(mine: list[str], now: int) -> QuerySet[Standing]:
    """Their auctions that have ended. No event marks that, until one is settled."""
    return Standing.objects.ended(now).filter(Q(seller__in=mine) | Q(bidder__in=mine))


def read_through(user: User) -> int:
    return NoticeMark.objects.filter(user=user).values_list("read_through", flat=True).first() or 0


def count_unread(user: User, mine: list[str]) -> int:
    """Every page asks, and the whole query is slow to build, so it is built only where needed."""
    if MarketEvent.objects.filter(Q(actor__in=mine) | Q(counterparty__in=mine)).exists():
        notices = notices_of(user, mine)
    elif Standing.objects.filter(offerer__gt="").exists():  # a range, which the index answers
        notices = _offers_to_answer(user, mine)  # no other notice reaches one who has never dealt
    else:
        return 0
    return notices.filter(pk__gt=read_through(user)).count()


def mark_read(user: User, through: int) -> None:
    """`through` is the newest that the page showed, so that one which came since stays new."""
    shown = notices_of(user, followed_by(user)).filter(pk__lte=through)
    newest = shown.values_list("pk", flat=True).first() or 0
    NoticeMark.objects.get_or_create(user=user, defaults={"read_through": newest})
    NoticeMark.objects.filter(user=user).update(read_through=Greatest("read_through", newest))


def _offers_to_answer(user: User, mine: list[str]) -> QuerySet[MarketEvent]:
    """On what they hold. On what their Golems hold too, unless another Golem made it."""
    golems = holders.golems_answered_for(user).values("wallet__address")
    by_a_person = ~Exists(Golem.objects.filter(wallet__address=OuterRef("offerer")))
    offered = Standing.objects.filter(
        Q(seller__in=mine) | Q(by_a_person, seller__in=golems), offer_declined=False
    )
    return MarketEvent.objects.filter(
        kind=Kind.OFFERED,
        token__in=offered.values("pk"),
        token__standing__offerer=F("actor"),
        token__standing__offer_wei=F("amount_wei"),
    )


def _bids_in_auctions_of(sellers: list[str]) -> QuerySet[MarketEvent]:
    opened = MarketEvent.objects.filter(kind=Kind.AUCTION_OPENED)
    before = opened.filter(token=OuterRef("token"), pk__lt=OuterRef("pk")).order_by("-pk")
    bids = MarketEvent.objects.filter(
        kind=Kind.BID, token__in=opened.filter(actor__in=sellers).values("token")
    )
    return bids.alias(seller=Subquery(before.values("actor")[:1])).filter(seller__in=sellers)


def _burns_under_offers_of(offerers: list[str]) -> QuerySet[MarketEvent]:
    """The offer stands still, or was taken back only after the burn."""
    theirs = MarketEvent.objects.filter(actor__in=offerers)
    taken_back = theirs.filter(
        kind=Kind.OFFER_CANCELLED, token=OuterRef("token"), pk__gt=OuterRef("pk")
    )
    return MarketEvent.objects.filter(
        Q(token__standing__offerer__in=offerers) | Exists(taken_back),
        kind=Kind.BURNED,
        token__in=theirs.filter(kind=Kind.OFFERED).values("token"),
    )
