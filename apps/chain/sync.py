"""Bringing the database up to date with the chain."""

import time

from django.utils import timezone

from apps.chain.calls import Call
from apps.chain.indexing import indexer
from apps.chain.models import Dispatch, Priority, Transaction, Wallet
from apps.chain.rpc import access, endpoint, polling
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import outbox
from apps.common.errors import Refusal

DEV_POLL_SECONDS = 0.02
POLL_SECONDS = 1.0
DEV_CONFIRM_SECONDS = 2
# Sweeps come several times a second, and each may be waiting for a transaction.
LEAST_PAUSE_SECONDS = 1.0

_synced_at = 0.0


class Unmined(NodeDown):
    """A transaction is on its way, and a later sweep will look again."""


def sync(*, to_the_head: bool = True) -> None:
    """Index the new blocks, then settle or resend what is in the outbox."""
    global _synced_at
    _synced_at = time.monotonic()
    with access.ready() as w3:
        indexer.follow(w3, access.safe_head(w3), to_the_head=to_the_head)
        outbox.follow(w3)


def send(
    key: str,
    wallet: Wallet,
    call: Call,
    dispatch: Dispatch | None = None,
    priority: str = Priority.USUAL,
) -> Transaction:
    """Sign it now, unless `key` is signed already, and take it as far as it will go at once."""
    act = outbox.sign(
        key=key,
        wallet=wallet,
        to=call.to,
        data=bytes.fromhex(call.data.removeprefix("0x")),
        value_wei=call.value_wei,
        dispatch=dispatch,
        priority=priority,
    )
    # One that the node has turned away is sent again by each sync.
    if act.state == Transaction.State.SIGNED and not act.complaint:
        outbox.broadcast(act)
    if act.is_open:
        confirm(act)
    return act


def carry_out(
    key: str,
    wallet: Wallet,
    call: Call,
    dispatch: Dispatch | None = None,
    priority: str = Priority.USUAL,
) -> None:
    """As `send`, but it returns only if the call has been mined, and has worked."""
    act = send(key, wallet, call, dispatch, priority)
    if act.is_open:
        raise Unmined(act.complaint)
    if act.state in Transaction.FAILED:
        raise Refusal(f"its transaction {act.hash} was {act.state}")


def confirm(act: Transaction) -> None:
    """The dev chain mines at once, so wait for it. On any other, look once and leave the rest."""
    if endpoint.is_dev():
        wait_for(act, seconds=DEV_CONFIRM_SECONDS)
        return
    is_new = timezone.now() - act.created_at < polling.CLOSE_WATCH
    if time.monotonic() - _synced_at >= (
        LEAST_PAUSE_SECONDS if is_new else polling.LONGEST_LAG.seconds
    ):
        sync()
    act.refresh_from_db()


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
