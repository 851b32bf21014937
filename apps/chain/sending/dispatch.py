"""Asking for calls to be sent from a wallet that the portal holds. `dispatcher` sends them."""

from collections.abc import Sequence

from apps.chain.calls import Call
from apps.chain.models import Dispatch, Priority, Wallet
from apps.common.errors import Refusal

LONGEST_KEY = 150


def send(
    *,
    key: str,
    wallet: Wallet,
    calls: Sequence[Call],
    funded: bool = False,
    priority: str = Priority.USUAL,
) -> Dispatch:
    """Store the calls, unless `key` is stored already. With `funded`, the treasury pays for them.

    This only writes a row, so it may share a transaction with whatever decided on it.
    """
    kind = Dispatch.Kind.FUNDED if funded else Dispatch.Kind.OWN
    return store(key=key, wallet=wallet, calls=calls, kind=kind, priority=priority)


def store(
    *, key: str, wallet: Wallet, calls: Sequence[Call], kind: Dispatch.Kind, priority: str
) -> Dispatch:
    if len(key) > LONGEST_KEY:
        raise Refusal(f"a key may have {LONGEST_KEY} characters, and this has {len(key)}")
    stored = [call._asdict() for call in calls]
    fields = {"wallet": wallet, "kind": kind, "calls": stored, "priority": priority}
    dispatch, _ = Dispatch.objects.get_or_create(key=key, defaults=fields)
    if dispatch.wallet_id != wallet.pk:
        raise Refusal(f"the key {key} belongs to another wallet")
    return dispatch


def deliver(dispatch: Dispatch) -> Dispatch:
    """Send it now, and not at the next sweep. Call this outside any database transaction.

    It comes back still pending if the node is down, or has yet to mine it.
    """
    from apps.chain.sending import dispatcher  # and with it web3

    dispatcher.serve(dispatch.wallet)
    dispatch.refresh_from_db()
    return dispatch
