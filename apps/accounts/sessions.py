"""Who is signed in, asked for many connections at once, and for as long as they stay open."""

from collections.abc import Collection, Set
from typing import NamedTuple

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from apps.accounts.models import User


class SignIn(NamedTuple):
    session_key: str
    user_id: int
    password_hash: str


def users_of(session_keys: Collection[str]) -> dict[str, User]:
    """As Django's `get_user`, in two queries. A key that signs nobody in is left out."""
    sessions = {each.session_key: each.get_decoded() for each in _unexpired(session_keys)}
    ids = {key: int(data.get(auth.SESSION_KEY, 0)) for key, data in sessions.items()}
    users = User.objects.filter(is_active=True).in_bulk(ids.values())
    return {
        key: user
        for key, data in sessions.items()
        if (user := users.get(ids[key]))
        and constant_time_compare(data.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    }


def ended(sign_ins: Set[SignIn]) -> set[SignIn]:
    """Those that have signed out or expired, or were suspended, or have a new password."""
    if not sign_ins:
        return set()
    alive = set(_unexpired([each.session_key for each in sign_ins]).values_list("pk", flat=True))
    users = User.objects.filter(pk__in=[each.user_id for each in sign_ins], is_active=True)
    hashes = dict(users.values_list("pk", "password"))
    return {
        each
        for each in sign_ins
        if each.session_key not in alive or hashes.get(each.user_id) != each.password_hash
    }


def end_all(user: User) -> None:
    """A session names its user only inside its signed data, so each must be opened."""
    theirs = [
        each.session_key
        for each in Session.objects.filter(expire_date__gt=timezone.now()).iterator()
        if each.get_decoded().get(auth.SESSION_KEY) == str(user.pk)
    ]
    Session.objects.filter(pk__in=theirs).delete()


def _unexpired(session_keys: Collection[str]) -> QuerySet[Session]:
    # PostgreSQL would raise for them all, if one cookie held a NUL.
    sound = [key for key in session_keys if key.isalnum()]
    return Session.objects.filter(pk__in=sound, expire_date__gt=timezone.now())
