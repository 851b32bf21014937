"""Bringing the database level with the chain."""

import time

from apps.chain import access, endpoint, indexer, outbox
from apps.chain.models import Transaction

DEV_POLL_SECONDS = 0.02
POLL_SECONDS = 1.0
DEV_CONFIRM_SECONDS = 2


def sync() -> None:
    """Index the new blocks, then settle or resend what is in the outbox."""
    with access.ready() as w3:
        indexer.follow(w3, access.safe_head(w3))
        outbox.follow(w3)


def confirm(act: Transaction) -> None:
    """The dev chain mines at once, so wait for it. On any other, look once and leave the rest."""
    wait_for(act, seconds=DEV_CONFIRM_SECONDS if endpoint.is_dev() else 0)


def wait_for(act: Transaction, *, seconds: float) -> None:
    """Sync until `act`, which is refreshed, is closed or the time is up."""
    deadline = time.monotonic() + seconds
    pause = DEV_POLL_SECONDS if endpoint.is_dev() else POLL_SECONDS
    while True:
        sync()
        act.refresh_from_db()
        if not act.is_open or time.monotonic() + pause > deadline:
            return
        time.sleep(pause)
