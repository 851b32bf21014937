"""One act in the Bazaar: its terms, then its bill, then a click that sends it.

A practice wallet's calls go to the outbox. A browser wallet's go back for the page to send.
"""

from typing import Any, cast
from uuid import UUID, uuid4

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from apps.accounts.models import User
from apps.bazaar.collectors import holders, orders
from apps.bazaar.collectors.balances import WalletBalance, balances_of
from apps.chain import browser_wallets
from apps.chain.amounts import in_eth
from apps.chain.calls import Call
from apps.common.errors import Refusal
from apps.nfts import sales
from apps.nfts.models import MarketEvent, Standing, Token
from apps.portal.bazaar import forms
from apps.portal.gallery.listing import latest_events, listing_context
from apps.portal.tokens import artworks


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def deal(request: HttpRequest, token_id: int, name: str) -> HttpResponse:
    if name not in forms.DEALS:
        raise Http404
    tokens = Token.objects.minted().filter(standing__isnull=False).select_related("standing")
    token = get_object_or_404(tokens, pk=token_id)
    return _deal(request, forms.DEALS[name], token.standing, token)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def withdraw(request: HttpRequest) -> HttpResponse:
    return _deal(request, forms.Withdraw, Standing(), None)


def _deal(
    request: HttpRequest, kind: type[forms.Deal], standing: Standing, token: Token | None
) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    posted = request.method == "POST"
    sent = request.POST if posted else request.GET
    back = token.get_absolute_url() if token else reverse("collection:index")
    purses = balances_of(request.user)
    form = _form(kind, standing, [each.address for each in purses], sent, posted)
    context: dict[str, Any] = {"token": token, "standing": standing, "form": form, "back": back}
    try:
        if posted and orders.is_placed(request.user, _ticket(request)):
            return redirect(back)
        # Taking a token needs a wallet to put it in. Answering for a Golem needs none.
        may_stand_in = kind.for_golems and (purses or kind is not forms.Take)
        if may_stand_in and (golem := holders.golem_holding(request.user, standing)):
            purse = WalletBalance(golem.wallet.address, golem.wallet, None, golem)
        else:
            named = getattr(standing, kind.signer, "") or sent.get("wallet")
            purse = _purse(request, purses, named)
        context |= {"purse": purse, "purses": [] if kind.signer else purses}
        if form.is_valid():
            calls = form.calls(sales.trader(purse.address))
            _check_funds(purse, calls)
            if posted:
                return _send(request, form, purse, calls, back)
            context |= {"calls": calls, "ticket": uuid4()}
        elif errors := [
            error for field in form for error in field.errors if posted or field.is_hidden
        ]:
            raise Refusal(" ".join(map(str, errors)))
    except Refusal as refusal:
        if request.headers.get("Accept") == "application/json":
            return JsonResponse({"error": str(refusal)}, status=400)
        context["refusal"] = str(refusal)
    return render(request, "bazaar/deal.html", context)


def _form(
    kind: type[forms.Deal], standing: Standing, addresses: list[str], sent: Any, posted: bool
) -> forms.Deal:
    blank = kind(standing, addresses)
    if "change" in sent:
        blank.initial |= sent.dict()
        return blank
    if posted or any(name in sent for name in blank.fields):
        return kind(standing, addresses, sent)
    return blank if blank.visible_fields() else kind(standing, addresses, blank.initial)


def _purse(request: HttpRequest, purses: list[WalletBalance], named: str | None) -> WalletBalance:
    by_address = {purse.address: purse for purse in purses}
    if not purses:
        raise Refusal("You need a wallet for this. Link one in My Collection.")
    if named and named not in by_address:
        raise Refusal("Only the wallet that it belongs to can do this, and that is not yours.")
    return by_address.get(named or request.session.get("wallet", ""), purses[0])


def _check_funds(purse: WalletBalance, calls: list[Call]) -> None:
    cost = sum(call.value_wei for call in calls)
    if cost and purse.balance_wei is not None and cost >= purse.balance_wei:
        raise Refusal(
            f"That takes {in_eth(cost)} and gas, and this wallet has {in_eth(purse.balance_wei)}."
        )


def _send(
    request: HttpRequest, form: forms.Deal, purse: WalletBalance, calls: list[Call], back: str
) -> HttpResponse:
    if purse.awaits_grant:
        raise Refusal("This wallet's practice ether is still on its way. Try again in a moment.")
    if not purse.golem:
        request.session["wallet"] = purse.address
    if purse.held:
        orders.place(
            cast(User, request.user),
            purse.held,
            ticket=_ticket(request),
            token_id=form.standing.pk,
            summary=form.summary(),
            calls=calls,
            funded=purse.golem is not None,
        )
        return redirect(back)
    browser_wallets.prepare_for_sending()
    steps = [{"purpose": call.purpose, "call": call.for_wallet(purse.address)} for call in calls]
    return JsonResponse({"chain": browser_wallets.network(), "steps": steps, "next": back})


def _ticket(request: HttpRequest) -> UUID:
    try:
        return UUID(request.POST.get("ticket", ""))
    except ValueError:
        raise Refusal("That form was incomplete. Review it again.") from None


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    on_sale = artworks.hung().filter(pk__in=Standing.objects.for_sale(sales.now()).values("pk"))
    sold = MarketEvent.objects.filter(kind__in=MarketEvent.SALES)
    context = listing_context(request, on_sale) | {"sold": latest_events(request, sold)}
    return render(request, "bazaar/index.html", context)
