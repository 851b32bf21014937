"""Doing for people what the Bazaar leaves to be done, where it can end only one way."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from apps.bazaar.collectors import holders
from apps.bazaar.models import PracticeWallet
from apps.chain import bazaar_terms
from apps.chain.calls import Call
from apps.chain.models import ZERO_ADDRESS, Chain, Dispatch, Priority, Wallet
from apps.chain.rpc import endpoint
from apps.common.errors import Refusal
from apps.golems.mind.protocol.terms import HOUR
from apps.golems.models import Golem
from apps.nfts import sales
from apps.nfts.models import Standing

# Golems settle among themselves at their hourly round, unless they have forgotten the piece.
GOLEMS_GRACE_SECONDS = 2 * HOUR
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=15), timedelta(hours=1)


def sweep() -> None:
    settle_auctions()
    return_offers()


def settle_auctions() -> None:
    """The operator pays. Anyone can open an auction, so this gas is the first to be refused."""
    now, golems = sales.now(), Golem.objects.values("wallet__address")
    among_golems = Q(seller__in=golems) & (Q(bidder="") | Q(bidder__in=golems))
    ended = Standing.objects.ended(now).exclude(
        among_golems, ends_at__gt=now - GOLEMS_GRACE_SECONDS
    )
    for token in ended.order_by("ends_at"):
        operator = Chain.current().operator
        with suppress(Refusal):  # a reorg took it meanwhile
            calls = sales.settle(sales.trader(operator.address), token)
            _send(f"settle:{token.pk}:{token.ends_at}:", operator, calls, funded=False)


def return_offers() -> None:
    """Cancel a practice wallet's offer once it cannot be taken. No other wallet's key is ours."""
    if not endpoint.is_dev():
        return
    hopeless = Standing.objects.filter(
        Q(holder=ZERO_ADDRESS) | Q(offer_declined=True) | holders.unanswered(),
        offerer__in=PracticeWallet.objects.values("wallet__address"),
        offered_at__lt=sales.now() - bazaar_terms.OFFER_LOCK_SECONDS,
    )
    for token in hopeless:
        wallet = Wallet.objects.get(address=token.offerer)
        with suppress(Refusal):
            calls = sales.cancel_offer(sales.trader(wallet.address), token)
            _send(f"return:{token.pk}:{token.offered_at}:", wallet, calls, funded=True)


def _send(name: str, wallet: Wallet, calls: list[Call], *, funded: bool) -> None:
    """One try at a time, and ever more seldom while they fail."""
    tries = list(Dispatch.objects.filter(key__startswith=name).order_by("pk"))
    if tries:
        pause = min(FIRST_PAUSE * 2 ** min(len(tries) - 1, 10), LONGEST_PAUSE)
        if tries[-1].is_pending or timezone.now() < tries[-1].created_at + pause:
            return
    key = f"{name}{len(tries)}"
    sales.send(key=key, wallet=wallet, calls=calls, funded=funded, priority=Priority.LOW)
