"""Named locks that hold across every process of a portal, and that a dead one gives up at once.

On PostgreSQL they are advisory locks, so they hold across machines. A portal on SQLite is on one
machine, where a file does as well. Not for use inside a transaction: lock rows there.
"""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout

_RETRY_SECONDS = 0.02


@contextmanager
def attempt(name: str, *, patience: float = 0) -> Iterator[bool]:
    """Gives True, and holds the lock, unless another keeps it for `patience` seconds.

    A lost connection drops it unseen, so what it guards must still be safe if done twice.
    """
    take = _advisory_lock if connection.vendor == "postgresql" else _file_lock
    with take(name, patience) as is_ours:
        yield is_ours


@contextmanager
def _file_lock(name: str, patience: float) -> Iterator[bool]:
    lock = FileLock(settings.HOME.folder("run") / f"{name}.lock")
    with suppress(Timeout):
        lock.acquire(patience, _RETRY_SECONDS)
    try:
        yield lock.is_locked
    finally:
        lock.release()


@contextmanager
def _advisory_lock(name: str, patience: float) -> Iterator[bool]:
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    deadline = time.monotonic() + patience
    while not (is_ours := _call("pg_try_advisory_lock", key)) and time.monotonic() < deadline:
        time.sleep(_RETRY_SECONDS)
    try:
        yield is_ours
    finally:
        if is_ours:
            with suppress(Error):  # the connection has gone, and the lock with it
                _call("pg_advisory_unlock", key)


def _call(function: str, key: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [key])
        return bool(cursor.fetchone()[0])
