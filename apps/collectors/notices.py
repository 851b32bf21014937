"""What others' acts in the Bazaar mean for one person."""

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Greatest

from apps.accounts.models import User
from apps.collectors.models import NoticeMark
from apps.collectors.wallets import addresses_of
from apps.nfts.models import MarketEvent

Kind = MarketEvent.Kind


def notices_of(user: User) -> QuerySet[MarketEvent]:
    """Newest first: outbid, won, sold, given a token, or offered money for one."""
    mine = addresses_of(user)
    by_another = ~Q(actor__in=mine)
    touching = (Kind.BID, Kind.OFFERED, Kind.TRANSFERRED, *MarketEvent.SALES)
    return MarketEvent.objects.filter(
        Q(by_another, kind__in=touching, counterparty__in=mine)
        | Q(kind__in=(Kind.AUCTION_WON, Kind.OFFER_ACCEPTED), actor__in=mine)
        | Q(by_another, pk__in=_standing_offers(mine))
    ).order_by("-pk")


def read_through(user: User) -> int:
    return NoticeMark.objects.filter(user=user).values_list("read_through", flat=True).first() or 0


def count_unread(user: User) -> int:
    return notices_of(user).filter(pk__gt=read_through(user)).count()


def mark_read(user: User, through: int) -> None:
    """`through` is the newest that the page showed, so that one which came since stays new."""
    newest = notices_of(user).filter(pk__lte=through).values_list("pk", flat=True).first() or 0
    NoticeMark.objects.get_or_create(user=user, defaults={"read_through": newest})
    NoticeMark.objects.filter(user=user).update(read_through=Greatest("read_through", newest))


def _standing_offers(sellers: list[str]) -> QuerySet[MarketEvent]:
    return MarketEvent.objects.filter(
        kind=Kind.OFFERED,
        token__standing__seller__in=sellers,
        token__standing__offerer=F("actor"),
        token__standing__offer_wei=F("amount_wei"),
    )
