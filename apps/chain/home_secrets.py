"""The home's secrets. They are made for a portal that has no wallet yet, and never afterwards."""

from functools import cache

from django.conf import settings
from django.db import connection

from apps.chain.models import Wallet
from apps.common.home import SECRETS, SIGNING_SECRET, Home


def read(name: str) -> str:
    """Raises `MissingSecret` if a portal that has begun has lost it."""
    home: Home = settings.HOME
    if not home.has_secret(name) and not _has_begun():
        home.make_secrets(*SECRETS)
    return home.secret(name)


def signing_key() -> str:
    """Django's `SECRET_KEY`. A process that has read it keeps everyone signed in if it is lost."""
    return _signing_key_of(settings.HOME)


@cache
def _signing_key_of(_home: Home) -> str:
    return read(SIGNING_SECRET)


def _has_begun() -> bool:
    if not (settings.DATABASE_URL or settings.HOME.database.exists()):
        return False
    has_table = Wallet._meta.db_table in connection.introspection.table_names()
    return has_table and Wallet.objects.exists()
