"""What an operator may do to an account. Each says whether it changed anything."""

from allauth.account.adapter import get_adapter

from apps.accounts.models import User


def suspend(user: User) -> bool:
    """It cannot sign in, and its sessions and sockets end. Its Golems live on."""
    return bool(User.objects.filter(pk=user.pk, is_active=True).update(is_active=False))


def reinstate(user: User) -> bool:
    suspended = User.objects.filter(pk=user.pk, is_active=False, departed_at=None)
    return bool(suspended.update(is_active=True))


def hide_name(user: User) -> bool:
    plain = f"person-{user.pk}"
    if user.username == plain:
        return False
    user.username = get_adapter().generate_unique_username([plain])
    user.save(update_fields=["username"])
    return True
