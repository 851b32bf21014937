"""Takes each dispatch through the outbox, a wallet's in the order they were asked for.

Every transaction's key follows from the dispatch's, so any step may be cut short and run again.
"""

import logging
from contextlib import suppress
from typing import Literal

from apps.chain import sync
from apps.chain.calls import Call
from apps.chain.models import Chain, Dispatch, Transaction, Wallet
from apps.chain.rpc import access, node
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import fees, gas_budget, signer
from apps.common import locks
from apps.common.errors import Refusal, unexpected
from apps.common.sweeps import for_one_turn

logger = logging.getLogger(__name__)

State = Dispatch.State

LOCKS = 64
# Enough for the dearest call, an auction with five payees, and the outbox's margin.
GAS_ALLOWANCE = 700_000
# A top-up before every call would double the dev chain's blocks, and its ether costs nothing.
SPARE_ALLOWANCES_ON_DEV = 10


def sweep() -> None:
    pending = Dispatch.objects.filter(state=State.PENDING).select_related("wallet").order_by("pk")
    for wallet in for_one_turn(dict.fromkeys(dispatch.wallet for dispatch in pending)):
        serve(wallet, patience=0)


def serve(wallet: Wallet, patience: float = 30) -> None:
    """Send all that waits for this wallet, as far as the chain allows just now."""
    with locks.attempt(f"wallet-{wallet.pk % LOCKS}", patience=patience) as is_ours:
        if not is_ours:
            return
        for dispatch in wallet.dispatches.filter(state=State.PENDING).order_by("pk"):
            if not _advance(dispatch):
                return


def _advance(dispatch: Dispatch) -> bool:
    """True once it is done, or has failed."""
    try:
        for number, fields in enumerate(dispatch.calls, 1):
            _carry_out(dispatch, f"{dispatch.key}#{number}", Call(**fields))
    except NodeDown as delay:
        return _postpone(dispatch, str(delay))
    except Refusal as refusal:
        logger.info("%s has failed: %s", dispatch, refusal)
        _close(dispatch, State.FAILED, str(refusal))
    except Exception as error:
        # It may be on the chain already, so it waits. Other wallets need not.
        logger.exception("%s cannot go on", dispatch)
        return _postpone(dispatch, unexpected(error))
    else:
        _close(dispatch, State.DONE)
    return True


def _carry_out(dispatch: Dispatch, key: str, call: Call) -> None:
    if dispatch.kind != Dispatch.Kind.FUNDED or Transaction.objects.filter(key=key).exists():
        _send(dispatch, key, call)
        return
    _fund(dispatch, f"{key}/funds", call)
    try:
        _send(dispatch, key, call)
    except gas_budget.NotEnoughGas:
        # A reorg has undone its top-up, which is then waited for. Or that has been spent.
        sync.sync()
        _fund(dispatch, f"{key}/funds", call)
        _fund(dispatch, f"{key}/more-funds", call)
        _send(dispatch, key, call)


def _send(dispatch: Dispatch, key: str, call: Call) -> None:
    with suppress(signer.NothingToSend):
        sync.carry_out(key, dispatch.wallet, call, dispatch, dispatch.priority)


def _fund(dispatch: Dispatch, key: str, call: Call) -> None:
    chain = Chain.current()
    if call.value_wei and not chain.is_dev:
        raise Refusal(f"ether on {chain} is real, so the treasury pays for gas and nothing else")
    top_up = Call(dispatch.wallet.address)
    if not Transaction.objects.filter(key=key).exists():
        with access.ready() as w3:
            gas_wei = fees.most_wei(w3, GAS_ALLOWANCE)
            lacking_wei = call.value_wei + gas_wei - node.balance_of(top_up.to)
        if lacking_wei <= 0:
            return
        spares = SPARE_ALLOWANCES_ON_DEV if chain.is_dev and not dispatch.wallet.is_purse else 0
        top_up = top_up._replace(value_wei=lacking_wei + spares * gas_wei)
    sync.carry_out(key, chain.operator, top_up, dispatch, dispatch.priority)


def _postpone(dispatch: Dispatch, trouble: str) -> Literal[False]:
    Dispatch.objects.filter(pk=dispatch.pk).update(trouble=trouble)
    return False


def _close(dispatch: Dispatch, state: State, trouble: str = "") -> None:
    own = list(dispatch.transactions.filter(wallet=dispatch.wallet).order_by("nonce"))
    Dispatch.objects.filter(pk=dispatch.pk).update(
        state=state,
        trouble=trouble,
        gas_wei=sum(act.gas_cost_wei for act in own),
        value_wei=sum(act.value_wei for act in own if act.state == Transaction.State.MINED),
        hash=own[-1].hash if own else "",
    )
