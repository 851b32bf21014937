"""An on-chain purse: funding it, drawing on it, and all that has moved in it."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from apps.bazaar.collectors import balances as collectors
from apps.bazaar.collectors.wallets import addresses_of
from apps.chain import browser_wallets, usdc
from apps.chain.calls import read_address
from apps.chain.indexing import confirmations
from apps.chain.models import Chain, Dispatch, Wallet
from apps.chain.sending import dispatch
from apps.common.errors import Refusal
from apps.common.page_refresh import is_refresh
from apps.common.rate_limits import Limit
from apps.golems.mind import Config
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.terms import DOLLAR, micro
from apps.portal.hatch.forms import LEAST_FUNDING
from apps.portal.layout.pagination import page_of
from apps.portal.purses.forms import AmountForm, StrayForm
from apps.purses import books, owner_actions
from apps.purses.models import Purse

FAUCET_DOLLARS = 1_000
DRAUGHTS = Limit(20, "gifts of practice USDC", "a day")
MOVES = Limit(60, "deposits and withdrawals", "an hour")

REASONS = {
    "deposit": "Deposit",
    "gift": "From a wallet not yours",
    "withdrawal": "To you",
    "undone": "Undone by the chain",
    "swap": "Swap",
    "gas": "Gas",
    "top_up": "Ether bought for gas",
    "dues": "Dues, to the operator",
    "sale": "Sale of a token",
    "royalty": "Royalty",
}

PurseView = Callable[[HttpRequest, Purse], HttpResponse]


def _owner_only(view: PurseView) -> Callable[..., HttpResponse]:
    """To anyone else, it does not exist. A refusal is shown on the purse's page."""

    @wraps(view)
    @never_cache
    def checked(request: HttpRequest, purse_id: int) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(reverse("purses:purse", args=[purse_id]))
        purses = Purse.objects.select_related("wallet", "golem").defer("golem__rack")
        purse = get_object_or_404(purses, pk=purse_id, owner=request.user)
        try:
            return view(request, purse)
        except Refusal as refusal:
            if request.headers.get("Accept") == "application/json":
                return JsonResponse({"error": str(refusal)}, status=400)
            messages.error(request, str(refusal))
            return redirect(purse)

    return checked


@require_safe
@_owner_only
def purse(request: HttpRequest, purse: Purse) -> HttpResponse:
    if not is_refresh(request):
        owner_actions.watch(purse)
    funding = micro(Config.model_validate(purse.config).funding)
    page = page_of(request, purse.movements.select_related("transaction").order_by("-number"))
    held = _practice_wallet(purse)
    context: dict[str, Any] = {
        "purse": purse,
        "on_chain": True,
        "chain": Chain.current(),
        "is_practice": usdc.is_practice(),
        "is_held": held is not None,
        "funding": funding,
        "shortfall": max(0, funding - purse.usdc),
        "suggested": f"{-((purse.usdc - funding) // 10_000) / 100:g}"
        if purse.awaits_funding and purse.usdc < funding
        else "10",
        "least_funding": LEAST_FUNDING,
        "rent": RENT_PER_HOUR,
        "faucet": FAUCET_DOLLARS,
        "standing": books.balances(purse),
        "withdrawal": purse.withdrawals.order_by("pk").last(),
        "deposit": held and held.dispatches.filter(key__startswith=_deposits(purse)).last(),
        "page": page,
        "movements": [(REASONS[each.reason], each) for each in page],
        "ticket": uuid4(),
        "arrivals": [(REASONS[each.reason], each) for each in purse.arrivals.order_by("pk")],
        "depth": confirmations.depth(),
        "stray": purse.strays.order_by("pk").last(),
        "other_wallets": [each for each in addresses_of(purse.owner) if each != purse.payout],
        "wallet_wait": owner_actions.WALLET_WAIT,
    }
    if not purse.closed_at:
        context |= _means(purse)
    return render(request, "purses/purse.html", context)


@require_POST
@_owner_only
def fund(request: HttpRequest, purse: Purse) -> HttpResponse:
    """A practice wallet's call goes to the outbox. A browser wallet's goes back to the page."""
    amount, ticket = _amount(request)
    if purse.closed_at:
        raise Refusal("This purse is closed.")
    owner_actions.check_funding(purse.payout)
    key = f"{_deposits(purse)}{ticket}"
    if Dispatch.objects.filter(key=key).exists():
        return redirect(purse)
    if amount > (balance := usdc.balance_of(purse.payout)):
        raise Refusal(f"Your wallet holds {words.dollars(balance)} of USDC.")
    MOVES.spend(request.user.pk)
    call = usdc.transfer(purse.wallet.address, amount, purpose=f"Send {words.dollars(amount)}")
    if held := _practice_wallet(purse):
        dispatch.send(key=key, wallet=held, calls=[call], funded=True)
        messages.success(request, f"{words.dollars(amount)} is on its way.")
        return redirect(purse)
    if request.headers.get("Accept") != "application/json":
        raise Refusal("Your wallet must send this itself, to the address on this page.")
    browser_wallets.prepare_for_sending()
    steps = [{"purpose": call.purpose, "call": call.for_wallet(purse.payout)}]
    return JsonResponse(
        {"chain": browser_wallets.network(), "steps": steps, "next": purse.get_absolute_url()}
    )


@require_POST
@_owner_only
def faucet(request: HttpRequest, purse: Purse) -> HttpResponse:
    DRAUGHTS.spend(request.user.pk)
    collectors.grant(purse.payout)  # for its gas
    usdc.faucet(key=f"faucet:{uuid4()}", to=purse.payout, amount=FAUCET_DOLLARS * DOLLAR)
    messages.success(request, f"${FAUCET_DOLLARS:,} of practice USDC is on its way to your wallet.")
    return redirect(purse)


@require_POST
@_owner_only
def withdraw(request: HttpRequest, purse: Purse) -> HttpResponse:
    amount, ticket = _amount(request)
    MOVES.spend(request.user.pk)
    owner_actions.withdraw(purse, amount=amount, ticket=ticket)
    return redirect(purse)


@require_POST
@_owner_only
def close(request: HttpRequest, purse: Purse) -> HttpResponse:
    owner_actions.close(purse)
    return redirect(purse)


@require_POST
@_owner_only
def name_wallet(request: HttpRequest, purse: Purse) -> HttpResponse:
    owner_actions.name_wallet(purse, read_address(request.POST.get("address", "")))
    return redirect(purse)


@require_POST
@_owner_only
def return_stray(request: HttpRequest, purse: Purse) -> HttpResponse:
    given = _cleaned(StrayForm(request.POST))
    owner_actions.return_stray(
        purse, token=read_address(given["token"]), token_id=given["token_id"]
    )
    return redirect(purse)


def _amount(request: HttpRequest) -> tuple[int, UUID]:
    given = _cleaned(AmountForm(request.POST))
    return int(given["amount"] * DOLLAR), given["ticket"]


def _cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refusal(" ".join(str(error) for field in form for error in field.errors))
    return form.cleaned_data


def _means(purse: Purse) -> dict[str, Any]:
    """What its owner has to fund it with, or else why it may not be funded."""
    try:
        owner_actions.check_funding(purse.payout)
        return {"means": usdc.balance_of(purse.payout)}
    except Refusal as refusal:
        return {"objection": str(refusal)}


def _practice_wallet(purse: Purse) -> Wallet | None:
    return Wallet.objects.filter(address=purse.payout).first()


def _deposits(purse: Purse) -> str:
    return f"deposit:{purse.pk}:"
