"""`DATABASE_URL` as Django's settings."""

from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

# Under ASGI each request has a thread of its own, and would otherwise open its own connection.
POOL = {
    "min_size": 1,
    "max_size": 10,
    "timeout": 10,
    # Past this the pool's ever longer waits begin afresh, so it is soon back after an outage.
    "reconnect_timeout": 5,
}


def postgresql(url: str) -> dict[str, Any]:
    # The URL holds a password, so no message repeats it.
    wanted = "DATABASE_URL must be postgres://user:password@host:port/name, each part URL-encoded"
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured(wanted) from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise ImproperlyConfigured(wanted)
    database["OPTIONS"] = {
        "pool": POOL,
        "connect_timeout": 10,
        # Compiling a query takes longer than any of ours runs.
        "options": "-c jit=off",
        **database.get("OPTIONS", {}),
    }
    return database
