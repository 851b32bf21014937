"""The operator's ether, which on the dev chain stands behind every paper purse.

All of it moves in real transactions, so the journal, the outbox and the audit cover it.
To pay for one wallet's calls, send them with `funded=True`.
"""

from apps.chain.calls import Call
from apps.chain.models import Chain, Dispatch, Priority, Wallet
from apps.chain.sending import dispatch
from apps.common.errors import Refusal


def grant(*, key: str, to: str, amount_wei: int) -> Dispatch:
    """Give any address practice ether."""
    gift = Call(to, value_wei=amount_wei, purpose="Give practice ether")
    return dispatch.send(key=key, wallet=_dev_treasury(), calls=[gift])


def sweep(*, key: str, wallet: Wallet, to: str | None = None, most_wei: int = 0) -> Dispatch:
    """Empty a wallet, after its earlier dispatches: into the treasury, unless `to` is given.

    With `most_wei`, no more than that leaves it, fees included.
    """
    if wallet.is_purse and not to:
        raise Refusal(f"What wallet {wallet} holds is its owner's, so the treasury cannot take it.")
    call = Call(to or _dev_treasury().address, value_wei=most_wei, purpose="Empty the wallet")
    return dispatch.store(
        key=key, wallet=wallet, calls=[call], kind=Dispatch.Kind.SWEEP, priority=Priority.ESSENTIAL
    )


def _dev_treasury() -> Wallet:
    chain = Chain.current()
    if not chain.is_dev:
        raise Refusal(f"Ether on {chain} is real, so the treasury neither gives nor takes it.")
    return chain.operator
