"""Which addresses are a person's."""

from django.db import transaction

from apps.accounts.models import User
from apps.bazaar.models import PracticeWallet
from apps.chain.models import Wallet
from apps.chain.rpc import endpoint
from apps.chain.wallets import create_wallet


def practice_wallet_of(user: User) -> Wallet | None:
    """Made when it is first asked for. None on any chain whose ether could be worth something."""
    if not endpoint.is_dev():
        return None
    kept = PracticeWallet.objects.filter(user=user).select_related("wallet")
    if found := kept.first():
        return found.wallet
    with transaction.atomic():
        User.objects.select_for_update().get(pk=user.pk)
        return (
            kept.first() or PracticeWallet.objects.create(user=user, wallet=create_wallet())
        ).wallet


def addresses_of(user: User) -> list[str]:
    """Checksummed: the practice wallet's, then the linked ones, oldest first."""
    practice = practice_wallet_of(user)
    linked = list(user.linked_wallets.values_list("address", flat=True))
    return [practice.address, *linked] if practice else linked


def followed_by(user: User) -> list[str]:
    """Those, and any that they unlinked with something at stake."""
    return [*addresses_of(user), *user.followed_wallets.values_list("address", flat=True)]


def address_of(user: User) -> str:
    """Where what is left to this person goes. Empty if they have no wallet."""
    return next(iter(addresses_of(user)), "")


def short_address(address: str) -> str:
    return f"{address[:6]}…{address[-4:]}"
