"""What is for sale, and each deal: its terms, then its bill, then a click that sends it."""

from typing import Any, cast
from uuid import UUID, uuid4

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from apps.accounts.models import User
from apps.bazaar.collectors import dealing, deals, orders
from apps.bazaar.collectors.balances import balances_of
from apps.common.errors import Refusal
from apps.nfts import artworks, sales
from apps.nfts.models import MarketEvent, Standing, Token
from apps.portal.bazaar.forms import FORMS, DealForm
from apps.portal.gallery.listing import latest_events, listing_context
from apps.portal.wallets.steps import steps_for_wallet


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    on_sale = artworks.minted_tokens().filter(
        pk__in=Standing.objects.for_sale(sales.now()).values("pk")
    )
    sold = MarketEvent.objects.filter(kind__in=MarketEvent.SALES)
    context = listing_context(request, on_sale) | {"sold": latest_events(request, sold)}
    return render(request, "bazaar/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def deal(request: HttpRequest, token_id: int, name: str) -> HttpResponse:
    if name not in deals.DEALS:
        raise Http404
    tokens = Token.objects.minted().filter(standing__isnull=False).select_related("standing")
    token = get_object_or_404(tokens, pk=token_id)
    return _deal(request, deals.DEALS[name], token.standing, token)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def withdraw(request: HttpRequest) -> HttpResponse:
    return _deal(request, deals.Withdraw, Standing(), None)


def _deal(
    request: HttpRequest, kind: type[deals.Deal], standing: Standing, token: Token | None
) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    posted = request.method == "POST"
    sent = request.POST if posted else request.GET
    back = token.get_absolute_url() if token else reverse("collection:index")
    purses = balances_of(request.user)
    addresses = [each.address for each in purses]
    form = _form(FORMS.get(kind, DealForm), standing, addresses, sent, posted)
    context: dict[str, Any] = {"token": token, "standing": standing, "form": form, "back": back}
    context |= {"title": kind.title, "note": kind.note}
    try:
        if posted and orders.is_placed(request.user, _ticket(request)):
            return redirect(back)
        usual = request.session.get("wallet", "")
        purse = dealing.wallet_for(
            request.user, kind, standing, purses, named=sent.get("wallet"), usual=usual
        )
        context |= {"purse": purse, "purses": [] if kind.signer else purses}
        if form.is_valid():
            quote = dealing.quote(kind(standing, addresses, **form.cleaned_data), purse)
            if posted:
                return _send(request, quote, back)
            context |= {"quote": quote, "calls": quote.calls, "ticket": uuid4()}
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
    kind: type[DealForm], standing: Standing, addresses: list[str], sent: Any, posted: bool
) -> DealForm:
    blank = kind(standing, addresses)
    if "change" in sent:
        blank.initial |= sent.dict()
        return blank
    if posted or any(name in sent for name in blank.fields):
        return kind(standing, addresses, sent)
    return blank if blank.visible_fields() else kind(standing, addresses, blank.initial)


def _send(request: HttpRequest, quote: dealing.Quote, back: str) -> HttpResponse:
    """A browser wallet's calls go back for the page to send."""
    unsent = dealing.send(cast(User, request.user), quote, ticket=_ticket(request))
    address = quote.wallet.address
    if not quote.wallet.golem:
        request.session["wallet"] = address
    return steps_for_wallet(unsent, address, back) if unsent else redirect(back)


def _ticket(request: HttpRequest) -> UUID:
    try:
        return UUID(request.POST.get("ticket", ""))
    except ValueError:
        raise Refusal("That form was incomplete. Review it again.") from None
