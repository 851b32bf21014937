from django.test import Client

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import practice_wallet_of
from tests.portal.conftest import _lineage, client_of, lineage, people  # noqa: F401


def cast(owner):
    """A browser for each kind of person. Staff may enter the admin, with no permissions."""
    powers = {
        "stranger": {},
        "staff": {"is_staff": True},
        "operator": {"is_staff": True, "is_superuser": True},
    }
    others = {who: User.objects.create(username=f"a-{who}", **its) for who, its in powers.items()}
    for user in (*others.values(), owner):
        practice_wallet_of(user)  # or each request that is rolled back would make one
    signed_in = {who: client_of(user) for who, user in (others | {"owner": owner}).items()}
    browsers = signed_in | {"visitor": Client()}
    for browser in browsers.values():
        browser.defaults["HTTP_BARDO_PRESENCE"] = "1"  # as our own script sends
    return browsers
