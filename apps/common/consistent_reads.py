from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query inside reads the database as it stood at the first, and holds no writer up.

    Inside a transaction it does nothing, since that has chosen already what it sees.
    """
    if connection.in_atomic_block:
        yield
        return
    with _begun_as_a_reader(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


@contextmanager
def _begun_as_a_reader() -> Iterator[None]:
    """Our SQLite transactions otherwise begin by taking the one write lock."""
    connection.ensure_connection()  # which sets the mode
    usual = getattr(connection, "transaction_mode", None)
    connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    try:
        yield
    finally:
        connection.transaction_mode = usual  # type: ignore[attr-defined]
