"""My Collection: what a person holds, has at stake and is owed, and their wallets."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.models import User
from apps.collectors import notices, orders
from apps.collectors.purses import purses_of
from apps.nfts.models import BazaarAccount, MarketEvent, Payment
from apps.portal import artworks, history
from apps.portal.pages.access import page_of
from apps.portal.pages.gallery import WALL_LENGTH
from apps.portal.pages.tokens import is_unseen

NOTICES_SHOWN = 12
PAYMENTS_SHOWN = 20
Kind = MarketEvent.Kind


@require_safe
@login_required
def collection(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    purses = purses_of(user)
    mine = [purse.address for purse in purses]
    unread = notices.count_unread(user)
    newest = history.with_details(notices.notices_of(user))[: max(unread, NOTICES_SHOWN)]
    payments = (
        Payment.objects.filter(receiver__in=mine).select_related("token__golem").order_by("-pk")
    )
    at_stake = Q(standing__bidder__in=mine) | Q(standing__offerer__in=mine)
    context = {
        "purses": purses,
        "mine": mine,
        "orders": orders.unfinished(user),
        "unseen": is_unseen(request),
        "notices": [
            (_headline(each.event, mine), each) for each in history.told(newest, mine, titled=True)
        ],
        "read_through": notices.read_through(user),
        "unread": unread,
        "page": page_of(request, artworks.hung().filter(standing__seller__in=mine), WALL_LENGTH),
        "stakes": artworks.hung().filter(at_stake),
        "owed": BazaarAccount.objects.filter(address__in=mine, owed_wei__gt=0),
        "payments": payments.annotate(eth_price=history.price_then())[:PAYMENTS_SHOWN],
    }
    return render(request, "bazaar/collection.html", context)


@require_POST
@login_required(redirect_field_name=None)
def mark_read(request: HttpRequest) -> HttpResponse:
    through = request.POST.get("through", "")
    if through.isdecimal() and len(through) < 19:
        notices.mark_read(cast(User, request.user), int(through))
    return redirect("collection")


def _headline(event: MarketEvent, mine: list[str]) -> str:
    if event.kind in MarketEvent.SALES:
        return "Won" if event.actor in mine else "Sold"
    if event.kind == Kind.TRANSFERRED:
        return "Received"
    return "Outbid" if event.counterparty in mine else "Offer"
