"""The knowledge market, for those who look and those who buy."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from apps.accounts.models import User
from apps.accounts.second_factor import is_operator
from apps.chain import browser_wallets, usdc
from apps.common import operator_log
from apps.common.errors import Refusal
from apps.knowledge import delivery, listings, money, track_records
from apps.knowledge.models import Listing, Payment
from apps.portal.knowledge.forms import MarketFilter
from apps.portal.layout.origin import origin_of
from apps.portal.layout.pagination import page_of


def market_page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    context |= {"closed": money.closed_because(), "is_practice": usdc.is_practice()}
    return render(request, template, context)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    form = MarketFilter(request.GET)
    page = page_of(request, form.listings())
    is_narrowed = bool(form.cleaned_data.get("text") or form.cleaned_data.get("kind"))
    cards = track_records.cards(page)
    return market_page(
        request, "knowledge/index.html", form=form, page=page, cards=cards, narrowed=is_narrowed
    )


@require_safe
@never_cache
def listing(request: HttpRequest, listing_id: int) -> HttpResponse:
    listing = get_object_or_404(listings.with_entries(), pk=listing_id)
    user = request.user if request.user.is_authenticated else None
    is_seller = listing.seller_id == request.user.pk
    on_sale = Listing.objects.on_sale().filter(pk=listing.pk).exists()
    tries = (delivery.payments_by(user) if user else Payment.objects.none()).filter(listing=listing)
    payment = tries.standing().last()
    if not (on_sale or is_seller or payment or is_operator(request)):
        raise Http404
    return market_page(
        request,
        "knowledge/listing.html",
        card=track_records.card(listing),
        on_sale=on_sale,
        is_barred=listing.state == Listing.State.BARRED,
        own_entry=listing.entry if is_seller else None,
        payment=payment,
        has_lapsed=not payment and tries.filter(state=Payment.State.LAPSED).exists(),
        lesson=delivery.lesson_of(payment) if payment else None,
        wallets=money.balances_of(user) if user and not (is_seller or payment) else [],
        resource=origin_of(request) + reverse("knowledge:entry-json", args=[listing.pk]),
    )


@require_POST
@login_required(redirect_field_name=None)
def buy(request: HttpRequest, listing_id: int) -> HttpResponse:
    """A practice wallet pays here. A browser's is given what to sign, and pays as any client."""
    from apps.knowledge import buying  # and with it x402 and web3

    user, payer = cast(User, request.user), request.POST.get("wallet", "")
    listing = get_object_or_404(listings.search(), pk=listing_id)
    try:
        price = request.POST.get("price", "")
        if unsigned := buying.buy(user, listing, payer=payer, agreed_price=price):
            where = {"resource": reverse("knowledge:entry-json", args=[listing.pk])}
            return JsonResponse(unsigned | where | {"chain": browser_wallets.network()})
    except Refusal as refusal:
        if request.headers.get("Accept") == "application/json":
            return JsonResponse({"message": str(refusal)}, status=400)
        messages.error(request, str(refusal))
    return redirect(listing)


@require_POST
@login_required(redirect_field_name=None)
def bar(request: HttpRequest, listing_id: int) -> HttpResponse:
    if not is_operator(request):
        raise PermissionDenied("Only the operator may take a listing down.")
    listing, barred = get_object_or_404(Listing, pk=listing_id), "lift" not in request.POST
    listings.bar(listing, barred=barred)
    operator_log.record(
        request, "Took a listing down." if barred else "Allowed a listing.", listing
    )
    return redirect(listing)
