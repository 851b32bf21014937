"""What a person sells, has sold and has bought in the knowledge market."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.accounts.models import User
from apps.chain.calls import read_address
from apps.common.errors import Refusal
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DOLLAR
from apps.knowledge import delivery, listings, money, track_records
from apps.knowledge.models import Listing, Payment
from apps.portal.knowledge.forms import TermsForm
from apps.portal.knowledge.views import market_page
from apps.portal.layout.pagination import page_of
from apps.world import library
from apps.world.models import LibraryEntry

LATEST = 30


@require_safe
@login_required
def mine(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    own = user.listings.select_related("entry").order_by("-state", "-pk")
    page = page_of(request, own.annotate(sales=Count("payments", Q(payments__state="paid"))))
    sales = Payment.objects.paid().filter(listing__seller=user)
    purchases = delivery.payments_by(user).exclude(state=Payment.State.WAIVED)
    return market_page(
        request,
        "knowledge/mine.html",
        page=page,
        on_sale=set(user.listings.on_sale().values_list("pk", flat=True)),
        takings=sales.aggregate(count=Count("*"), total=Sum("amount", default=0)),
        sales=sales.order_by("-pk")[:LATEST],
        purchases=[(each, delivery.lesson_of(each)) for each in purchases.order_by("-pk")[:LATEST]],
        wallets=money.balances_of(user),
        grant=money.GRANT,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def sell(request: HttpRequest, entry_id: int) -> HttpResponse:
    user = cast(User, request.user)
    entry = get_object_or_404(LibraryEntry, pk=entry_id, owner=user, author__isnull=False)
    listing = Listing.objects.filter(entry=entry).first()
    form = TermsForm(
        user, request.POST if request.method == "POST" else None, initial=_terms_of(listing)
    )
    if form.is_valid():
        terms = form.cleaned_data
        price = int(terms["price"] * DOLLAR)
        try:
            listing = listings.offer(entry, price=price, pay_to=terms["pay_to"], note=terms["note"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"It is for sale at {words.dollars(listing.price)}.")
            return redirect(listing)
    return market_page(
        request,
        "knowledge/sell.html",
        form=form,
        entry=entry,
        is_listed=listing is not None and listing.state == Listing.State.OPEN,
        record=track_records.record_of(library.volumes_of([entry])[entry.pk]),
    )


def _terms_of(listing: Listing | None) -> dict[str, str]:
    if listing is None:
        return {"price": "0.25"}
    return {
        "price": f"{listing.price / DOLLAR:.2f}",
        "note": listing.note,
        "pay_to": listing.pay_to,
    }


@require_POST
@login_required(redirect_field_name=None)
def delist(request: HttpRequest, listing_id: int) -> HttpResponse:
    listings.delist(get_object_or_404(Listing, pk=listing_id, seller_id=request.user.pk))
    messages.success(request, "It is no longer for sale. Those who bought it keep it.")
    return redirect("knowledge:mine")


@require_POST
@login_required(redirect_field_name=None)
def faucet(request: HttpRequest) -> HttpResponse:
    try:
        address = read_address(request.POST.get("address", ""))
        money.give_practice_usdc(cast(User, request.user), address)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{words.dollars(money.GRANT)} of practice USDC is on its way.")
    return redirect("knowledge:mine")
