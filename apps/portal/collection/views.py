"""My Collection: what a person holds, has at stake and is owed, and their wallets."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.models import User
from apps.bazaar.collectors import notices, orders, wallet_linking
from apps.bazaar.collectors.balances import balances_of
from apps.nfts import artworks
from apps.nfts.models import BazaarAccount, Payment
from apps.portal.bazaar import sale_history
from apps.portal.gallery.listing import TOKENS_A_PAGE
from apps.portal.layout.pagination import page_of
from apps.portal.wallets.pending import is_unseen

NOTICES_SHOWN = 12
PAYMENTS_SHOWN = 20


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    purses = balances_of(user)
    linked = [purse.address for purse in purses]
    followed = list(user.followed_wallets.values_list("address", flat=True))
    mine = [*linked, *followed]
    unread = notices.count_unread(user, mine)
    newest = sale_history.with_details(notices.notices_of(user, mine))[: max(unread, NOTICES_SHOWN)]
    payments = (
        Payment.objects.filter(receiver__in=mine).select_related("token__golem").order_by("-pk")
    )
    at_stake = Q(standing__bidder__in=mine) | Q(standing__offerer__in=mine)
    at_stake |= Q(standing__seller__in=mine, standing__in_escrow=True)
    context = {
        "purses": purses,
        "mine": mine,
        "followed": followed,
        "orders": orders.unfinished(user),
        "unseen": is_unseen(request),
        "notices": [
            (notices.headline(each.event, mine), each)
            for each in sale_history.history_lines(newest, mine, titled=True)
        ],
        "read_through": notices.read_through(user),
        "unread": unread,
        "page": page_of(
            request, artworks.minted_tokens().filter(standing__seller__in=linked), TOKENS_A_PAGE
        ),
        "stakes": artworks.minted_tokens().filter(at_stake),
        "owed": BazaarAccount.objects.filter(address__in=mine, owed_wei__gt=0),
        "payments": payments.annotate(eth_price=sale_history.price_then())[:PAYMENTS_SHOWN],
    }
    return render(request, "collection/index.html", context)


@require_POST
@login_required(redirect_field_name=None)
def mark_read(request: HttpRequest) -> HttpResponse:
    through = request.POST.get("through", "")
    if through.isdecimal() and len(through) < 19:
        notices.mark_read(cast(User, request.user), int(through))
    return redirect("collection:index")


@require_POST
@login_required(redirect_field_name=None)
def unfollow(request: HttpRequest) -> HttpResponse:
    wallet_linking.stop_following(cast(User, request.user), request.POST.get("address", ""))
    return redirect("collection:index")
