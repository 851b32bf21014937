"""Reading a table in order of id. PostgreSQL gives ids out in order, and commits them in any."""

import time

from django.db import connection
from django.db.models import Max, Model

PATIENCE_SECONDS = 2
_WRITERS = """
    SELECT virtualtransaction FROM pg_locks
    WHERE relation = %s::regclass AND mode = 'RowExclusiveLock' AND pid <> pg_backend_pid()
"""


def settled_id(model: type[Model]) -> int | None:
    """The newest id, once no row can still appear below it. None if a writer is too slow."""
    newest = int(model._default_manager.aggregate(newest=Max("pk", default=0))["newest"])
    if connection.vendor != "postgresql":
        return newest  # SQLite has one writer at a time
    deadline = time.monotonic() + PATIENCE_SECONDS
    earlier = _writers(model)
    while earlier:
        if time.monotonic() > deadline:
            return None
        time.sleep(0.02)
        earlier &= _writers(model)
    return newest


def _writers(model: type[Model]) -> set[str]:
    with connection.cursor() as cursor:
        cursor.execute(_WRITERS, [model._meta.db_table])
        return {transaction for (transaction,) in cursor.fetchall()}
