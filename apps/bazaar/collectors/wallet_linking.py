"""Tying an address, once proved, to an account."""

from allauth.account.adapter import get_adapter
from django.db import transaction
from django.db.models import Q

from apps.accounts.models import LinkedWallet, User
from apps.bazaar.models import FollowedWallet
from apps.common.errors import Refusal
from apps.nfts.models import BazaarAccount, Standing

MOST_WALLETS = 10


@transaction.atomic
def link(user: User, address: str) -> None:
    User.objects.select_for_update().get(pk=user.pk)
    if user.linked_wallets.exclude(address=address).count() >= MOST_WALLETS:
        raise Refusal(f"An account may have {MOST_WALLETS} linked wallets. Unlink one first.")
    linked, _ = LinkedWallet.objects.get_or_create(address=address, defaults={"user": user})
    if linked.user_id != user.pk:
        raise Refusal("That wallet is linked to another account. Unlink it there first.")
    FollowedWallet.objects.filter(address=address).delete()


@transaction.atomic
def unlink(user: User, address: str) -> bool:
    """True if it has something at stake, and so is followed until they say otherwise."""
    User.objects.select_for_update().get(pk=user.pk)
    if not (user.has_usable_password() or user.linked_wallets.exclude(address=address).exists()):
        raise Refusal("That wallet is your only way to sign in. Set a password first.")
    if not user.linked_wallets.filter(address=address).delete()[0]:
        raise Refusal("That wallet is not linked to your account.")
    stakes = Q(bidder=address) | Q(offerer=address) | Q(seller=address, asking_wei__isnull=False)
    owed = BazaarAccount.objects.filter(address=address, owed_wei__gt=0)
    if (
        has_stakes := Standing.objects.filter(stakes | Q(seller=address, in_escrow=True)).exists()
        or owed.exists()
    ):
        user.followed_wallets.create(address=address)
    return has_stakes


def stop_following(user: User, address: str) -> None:
    user.followed_wallets.filter(address=address).delete()


def account_of(address: str) -> User | None:
    user = User.objects.filter(linked_wallets__address=address).first()
    if user and not user.is_active:
        raise Refusal("That wallet's account is suspended.")
    return user


@transaction.atomic
def open_account(address: str) -> User:
    """One with no password, named after the address."""
    user = User.objects.create_user(get_adapter().generate_unique_username([address[:10]]))
    link(user, address)
    return user
