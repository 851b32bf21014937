"""Signing in with a browser wallet, and linking one. static/js/wallet/ makes these requests."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from apps.accounts.models import User
from apps.bazaar.collectors import siwe, wallet_linking
from apps.chain import browser_wallets
from apps.common.errors import Refusal
from apps.portal.layout.origin import origin_of

STATEMENTS = {
    "sign-in": "Sign in to Bardo Portal. This costs nothing and moves nothing.",
    "sign-up": "Open an account on Bardo Portal. This costs nothing and moves nothing.",
    "link": "Link this wallet to my account on Bardo Portal. This costs nothing and moves nothing.",
}
# A contract wallet's may hold many owners' signatures, or a passkey's.
LONGEST_SIGNATURE_BYTES = 16_384


def for_wallet_script(view: Callable[[HttpRequest], dict[str, Any]]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(view)
    def answering(request: HttpRequest) -> HttpResponse:
        if not ratelimit.consume(request, action="login"):
            return JsonResponse({"error": "Too many tries. Wait a minute."}, status=429)
        try:
            return JsonResponse(view(request))
        except Refusal as refusal:
            return JsonResponse({"error": str(refusal)}, status=400)

    return answering


@for_wallet_script
def challenge(request: HttpRequest) -> dict[str, Any]:
    message = siwe.challenge(
        request.session,
        origin=origin_of(request),
        address=request.POST.get("address", ""),
        statement=STATEMENTS[_purpose(request)],
    )
    return {"message": message, "chain": browser_wallets.network()}


@for_wallet_script
def prove(request: HttpRequest) -> dict[str, Any]:
    purpose = _purpose(request)
    signature = _signature(request.POST.get("signature", ""))
    address = siwe.prove(request.session, statement=STATEMENTS[purpose], signature=signature)
    wanted = request.POST.get("next", "")
    next_url = wanted if get_adapter().is_safe_url(wanted) else reverse("collection:index")
    if purpose == "link":
        wallet_linking.link(cast(User, request.user), address)
        messages.success(request, "The wallet is linked. You can trade and sign in with it.")
    else:
        user = wallet_linking.account_of(address) or _new_account(request, purpose, address)
        # It leads to the second factor first, if the account has one.
        next_url = perform_login(request, user, redirect_url=next_url).url
    request.session["wallet"] = address
    return {"next": next_url}


@require_POST
@login_required(redirect_field_name=None)
def unlink(request: HttpRequest) -> HttpResponse:
    try:
        is_followed = wallet_linking.unlink(
            cast(User, request.user), request.POST.get("address", "")
        )
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        stakes = " What it has at stake in the Bazaar stays on this page." if is_followed else ""
        messages.success(request, f"The wallet is unlinked. What it holds is still in it.{stakes}")
    return redirect("collection:index")


def _purpose(request: HttpRequest) -> str:
    purpose = request.POST.get("purpose", "")
    if purpose not in STATEMENTS:
        raise Refusal(f"The purpose is one of {', '.join(STATEMENTS)}.")
    if purpose == "link" and not request.user.is_authenticated:
        raise Refusal("Sign in before you link a wallet.")
    return purpose


def _signature(text: str) -> bytes:
    digits = text.removeprefix("0x")
    if len(digits) > 2 * LONGEST_SIGNATURE_BYTES:
        raise Refusal(f"A signature may have {LONGEST_SIGNATURE_BYTES:,} bytes.")
    try:
        return bytes.fromhex(digits)
    except ValueError:
        raise Refusal("A signature is written in hexadecimal.") from None


def _new_account(request: HttpRequest, purpose: str, address: str) -> User:
    if purpose != "sign-up":
        raise Refusal("No account has that wallet. Sign up with it, or sign in and link it.")
    if not get_adapter().is_open_for_signup(request):
        raise Refusal("This portal takes no new accounts.")
    if not ratelimit.consume(request, action="signup"):
        raise Refusal("Too many accounts have been opened from your address. Try again later.")
    return wallet_linking.open_account(address)
