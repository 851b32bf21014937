"""Sending their owners the tokens that the portal has no record of, and found wallets' money."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from apps.bazaar.collectors.wallets import address_of
from apps.chain import addresses, usdc
from apps.chain.calls import Call
from apps.chain.models import USDC, ZERO_ADDRESS, Dispatch, Priority, Wallet
from apps.chain.rpc import access, node
from apps.chain.sending import dispatch, fees, treasury
from apps.common.errors import Refusal
from apps.golems.models import Golem
from apps.nfts import sales
from apps.nfts.models import Standing, Token
from apps.operations.models import FoundWallet

# Royalties and the ends of auctions may bring more.
LOOK_AGAIN = timedelta(days=1)
AFTER_FAILURE = timedelta(hours=1)
# Less than this would pay for is left, as a rollup gives change from each fee.
LEAST_GAS = 100_000
_KEY = "recovery:"


def sweep() -> None:
    ours = Wallet.objects.values("address")
    found = FoundWallet.objects.values("wallet__address")
    unrecorded = ~Q(pk__in=Token.objects.values("pk"))
    tokens = Standing.objects.filter(
        Q(unrecorded, Q(seller__in=ours) | Q(royalty_receiver__in=ours)) | Q(seller__in=found)
    )
    for token in tokens.exclude(holder=ZERO_ADDRESS):
        for wallet in Wallet.objects.filter(address__in={token.seller, token.royalty_receiver}):
            _pass_token(wallet, token)
    due = FoundWallet.objects.filter(due_at__lte=timezone.now(), wallet__is_purse=False)
    for each in due.select_related("wallet"):
        _pass_money(each)


def heir_of(wallet: Wallet) -> str:
    """Empty for a Resident's, and while its owner has linked no wallet."""
    if found := FoundWallet.objects.filter(wallet=wallet).first():
        return found.payout or (address_of(found.owner) if found.owner else "")
    golem = Golem.objects.filter(wallet=wallet).select_related("owner").first()
    if golem and golem.owner:
        return address_of(golem.owner)
    return wallet.purse.payout if wallet.is_purse else ""


def _pass_token(wallet: Wallet, token: Standing) -> None:
    if _must_wait(wallet) or not (heir := heir_of(wallet)):
        return
    by, calls = sales.trader(wallet.address), []
    # Whatever is refused does not apply, or must wait for an auction's end.
    with suppress(Refusal):
        if token.stage(by.now) == Standing.Stage.ENDED:
            calls += sales.settle(by, token)
        elif token.in_escrow:
            calls += sales.unlist(by, token)
        else:
            calls += sales.transfer(by, token, heir)
    with suppress(Refusal):
        calls += sales.pass_royalties(by, token, heir)
    if calls:
        _send(wallet, calls)


def _pass_money(found: FoundWallet) -> None:
    wallet = found.wallet
    if _must_wait(wallet) or not (heir := heir_of(wallet)):
        return
    if addresses.find(USDC) and (units := usdc.balance_of(wallet.address)):
        _send(wallet, [usdc.transfer(heir, units)])
        return
    with access.ready() as w3:
        is_worth_sending = node.balance_of(wallet.address) > fees.most_wei(w3, LEAST_GAS)
    if is_worth_sending:
        treasury.sweep(key=_next_key(wallet), wallet=wallet, to=heir)
    found.due_at = timezone.now() + LOOK_AGAIN
    found.save()


def _send(wallet: Wallet, calls: list[Call]) -> None:
    key = _next_key(wallet)
    dispatch.send(key=key, wallet=wallet, calls=calls, funded=True, priority=Priority.USUAL)


def _must_wait(wallet: Wallet) -> bool:
    lately = Q(key__startswith=_KEY, created_at__gt=timezone.now() - AFTER_FAILURE)
    unsettled = Q(state=Dispatch.State.PENDING) | Q(lately, state=Dispatch.State.FAILED)
    return wallet.dispatches.filter(unsettled).exists()


def _next_key(wallet: Wallet) -> str:
    return f"{_KEY}{wallet.pk}:{wallet.dispatches.count()}"
