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

from apps.bazaar.collectors.wallets import addresses_of
from apps.chain import usdc
from apps.chain.calls import Call, read_address
from apps.chain.indexing import confirmations
from apps.chain.models import Chain
from apps.common.errors import Refusal
from apps.common.page_refresh import is_refresh
from apps.golems.mind import Config
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.terms import DOLLAR, micro
from apps.portal.hatch.forms import LEAST_FUNDING
from apps.portal.layout.pagination import page_of
from apps.portal.purses.forms import AmountForm, StrayForm, VenuesForm, chosen_venues
from apps.portal.wallets.steps import steps_for_wallet
from apps.purses import books, funding, owner_actions
from apps.purses.models import Movement, Purse
from apps.purses.venues import consent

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
    config = Config.model_validate(purse.config)
    needed = micro(config.funding)
    page = page_of(
        request, purse.movements.select_related("transaction", "position").order_by("-number")
    )
    held = funding.practice_wallet(purse)
    context: dict[str, Any] = {
        "purse": purse,
        "on_chain": True,
        "chain": Chain.current(),
        "is_practice": usdc.is_practice(),
        "is_held": held is not None,
        "funding": needed,
        "limits": config.safety,
        "shortfall": max(0, needed - purse.usdc),
        "suggested": f"{-((purse.usdc - needed) // 10_000) / 100:g}"
        if purse.awaits_funding and purse.usdc < needed
        else "10",
        "least_funding": LEAST_FUNDING,
        "rent": RENT_PER_HOUR,
        "faucet": funding.FAUCET_DOLLARS,
        "standing": books.balances(purse),
        "ranges": purse.ranges.filter(is_held=True).order_by("pk"),
        "price": books.feed_price(),
        "withdrawal": purse.withdrawals.order_by("pk").last(),
        "deposit": held and funding.last_deposit(purse, held),
        "page": page,
        "movements": [(_what(each), each) for each in page],
        "ticket": uuid4(),
        "arrivals": [(REASONS[each.reason], each) for each in purse.arrivals.order_by("pk")],
        "depth": confirmations.depth(),
        "stray": purse.strays.order_by("pk").last(),
        "other_wallets": [each for each in addresses_of(purse.owner) if each != purse.payout],
        "wallet_wait": owner_actions.WALLET_WAIT,
    }
    if not purse.closed_at:
        context |= _means(purse) | _venues(purse)
    return render(request, "purses/purse.html", context)


@require_POST
@_owner_only
def fund(request: HttpRequest, purse: Purse) -> HttpResponse:
    """A practice wallet's call goes to the outbox. A browser wallet's goes back to the page."""
    amount, ticket = _amount(request)
    made = funding.deposit(purse, amount=amount, ticket=ticket)
    if isinstance(made, Call):
        if request.headers.get("Accept") != "application/json":
            raise Refusal("Your wallet must send this itself, to the address on this page.")
        return steps_for_wallet([made], purse.payout, purse.get_absolute_url())
    if made:
        messages.success(request, f"{words.dollars(amount)} is on its way.")
    return redirect(purse)


@require_POST
@_owner_only
def faucet(request: HttpRequest, purse: Purse) -> HttpResponse:
    funding.give_practice_usdc(purse)
    gift = f"${funding.FAUCET_DOLLARS:,} of practice USDC"
    messages.success(request, f"{gift} is on its way to your wallet.")
    return redirect(purse)


@require_POST
@_owner_only
def withdraw(request: HttpRequest, purse: Purse) -> HttpResponse:
    amount, ticket = _amount(request)
    owner_actions.withdraw(purse, amount=amount, ticket=ticket)
    return redirect(purse)


@require_POST
@_owner_only
def choose_venues(request: HttpRequest, purse: Purse) -> HttpResponse:
    venues = chosen_venues(_cleaned(VenuesForm(request.POST)))
    owner_actions.choose_venues(purse, venues)
    allowed = ["lend"] * venues.vault + ["set ranges"] * venues.ranges
    said = f"may {words.listed(allowed)}" if allowed else "may neither lend nor set ranges"
    messages.success(request, f"{purse.name} {said}.")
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


def _what(movement: Movement) -> str:
    if movement.reason == "vault":
        if movement.usdc:
            return "Lent" if movement.usdc < 0 else "Back from the vault"
        return f"Its shares are worth {words.dollars(movement.lent or 0)}"
    if movement.reason == "range":
        return "Into a range" if movement.liquidity else "Back from a range"
    token = "its shares" if movement.shares else "a range" if movement.position else ""
    return ": ".join(filter(None, (REASONS[movement.reason], token)))


def _venues(purse: Purse) -> dict[str, Any]:
    agreed = consent.agreed_to(purse)
    form = VenuesForm(initial={"lends": agreed.vault, "sets_ranges": agreed.ranges})
    return {
        "venues_form": form,
        "vault_changed": purse.allows_vault and not agreed.vault and "lends" in form.fields,
    }


def _means(purse: Purse) -> dict[str, Any]:
    """What its owner has to fund it with, or else why it may not be funded."""
    try:
        owner_actions.check_funding(purse.payout)
        return {"means": usdc.balance_of(purse.payout)}
    except Refusal as refusal:
        return {"objection": str(refusal)}
