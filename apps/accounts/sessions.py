"""Whether those who were signed in still are, for connections that outlast a request."""

from collections.abc import Set
from typing import NamedTuple, Self

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.utils import timezone

from apps.accounts.models import User


class SignIn(NamedTuple):
    session_key: str
    user_id: int
    password_hash: str

    @classmethod
    def of(cls, user: User | AnonymousUser, session_key: str) -> Self | None:
        return cls(session_key, user.pk, user.password) if isinstance(user, User) else None


def ended(sign_ins: Set[SignIn]) -> set[SignIn]:
    """Those that have signed out or expired, or were suspended, or have a new password."""
    if not sign_ins:
        return set()
    sessions = Session.objects.filter(pk__in=[each.session_key for each in sign_ins])
    alive = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(pk__in=[each.user_id for each in sign_ins], is_active=True)
    hashes = dict(users.values_list("pk", "password"))
    return {
        each
        for each in sign_ins
        if each.session_key not in alive or hashes.get(each.user_id) != each.password_hash
    }
