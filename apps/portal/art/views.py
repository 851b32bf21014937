"""One Golem's tokens, and their sales. It is public."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.golems.models import Golem
from apps.nfts import artworks, periods
from apps.nfts.models import MarketEvent
from apps.portal.bazaar import sale_history
from apps.portal.gallery.listing import TOKENS_A_PAGE, latest_events
from apps.portal.layout.access import anyone
from apps.portal.layout.golem_pages import golem_page
from apps.portal.layout.origin import origin_of
from apps.portal.layout.pagination import page_of


@require_safe
@anyone
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    works, address = artworks.minted_tokens().filter(golem=golem), golem.wallet.address
    events = MarketEvent.objects.filter(token__golem=golem)
    sold = list(events.filter(kind__in=MarketEvent.SALES).values_list("amount_wei", "royalty_wei"))
    dealings = MarketEvent.objects.filter(Q(token__in=golem.tokens.all()) | Q(actor=address))
    its_periods = periods.periods_of(golem)
    period = next(
        (each for each in its_periods if str(each.number) == request.GET.get("period")), None
    )
    return golem_page(
        request,
        golem,
        "art/index.html",
        page=page_of(
            request, works.filter(pk__in=period.token_ids) if period else works, TOKENS_A_PAGE
        ),
        periods=its_periods,
        period=period,
        collected=artworks.public_tokens().filter(standing__seller=address).exclude(golem=golem),
        cover=works.filter(occasion="dream").first() or works.first(),
        origin=origin_of(request),
        sales=len(sold),
        highest_wei=max((amount or 0 for amount, _ in sold), default=0),
        royalties_wei=sum(royalty for _, royalty in sold),
        self_bids=events.filter(actor=address, kind__in=sale_history.BIDDING).count(),
        dealings=latest_events(request, dealings.exclude(kind__in=sale_history.BOOKKEEPING)),
    )
