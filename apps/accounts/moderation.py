"""What an operator may do to an account. Each says whether it changed anything."""

from allauth.account.adapter import get_adapter
from django.db import transaction

from apps.accounts import sessions
from apps.accounts.models import User


def suspend(user: User) -> bool:
    """It cannot sign in, and its sessions, sockets and keys stop. Its Golems live on."""
    return bool(User.objects.filter(pk=user.pk, is_active=True).update(is_active=False))


@transaction.atomic
def reinstate(user: User) -> bool:
    """It must sign in again. Its sessions and keys were only refused, and would work again."""
    suspended = User.objects.filter(pk=user.pk, is_active=False, departed_at=None)
    if not suspended.update(is_active=True):
        return False
    sessions.end_all(user)
    user.api_keys.revoke()
    return True


def hide_name(user: User) -> bool:
    plain = f"person-{user.pk}"
    if user.username == plain:
        return False
    user.username = get_adapter().generate_unique_username([plain])
    user.save(update_fields=["username"])
    return True
