"""Transactions that happen exactly once: signed and stored first, then sent until mined."""

from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from web3 import Web3
from web3.exceptions import Web3RPCError
from web3.types import TxReceipt

from apps.chain import guards
from apps.chain.indexing import log_index
from apps.chain.models import Bookmark, Chain, Dispatch, Priority, Transaction, Wallet
from apps.chain.rpc import access, node, receipts
from apps.chain.sending import signer
from apps.common.errors import Refusal

State = Transaction.State

STUCK_AFTER = timedelta(seconds=60)
# A provider's nodes lag each other, so one may count our nonce before another has the receipt.
DISPLACED_AFTER = timedelta(minutes=5)


def sign(
    *,
    key: str,
    wallet: Wallet,
    to: str,
    data: bytes,
    value_wei: int = 0,
    dispatch: Dispatch | None = None,
    priority: str = Priority.USUAL,
) -> Transaction:
    """Store the act called `key`, signed, unless it is stored already. Sends nothing.

    Raises `NodeDown` if it should be tried again, and another `Refusal` if it cannot succeed.
    """
    stored = Transaction.objects.filter(key=key)
    if not stored.exists():
        act = Transaction(
            key=key, wallet=wallet, to=to, data=data, value_wei=value_wei, dispatch=dispatch
        )
        try:
            signer.sign_new(act, priority)
        except (IntegrityError, Refusal):
            # Another worker may have done it meanwhile, which is then why it failed here.
            if not stored.exists():
                raise
    return stored.get()


def key_for_try(name: str) -> str:
    """A key for an act that may be tried anew, but only once each earlier try has failed."""
    failures = Transaction.objects.filter(key__startswith=f"{name}:", state__in=Transaction.FAILED)
    return f"{name}:{failures.count() + 1}"


def broadcast(act: Transaction) -> None:
    with access.ready() as w3:
        _send(w3, act)


def follow(w3: Web3) -> None:
    """Close the transactions that the indexer has passed, and press the rest again."""
    bookmark = Bookmark.objects.first()
    still_open = Transaction.objects.filter(state__in=Transaction.OPEN)
    for act in still_open.select_related("wallet", "dispatch").order_by("nonce"):
        # Counted first: a nonce that was used before we found no receipt is not ours.
        used_nonces = w3.eth.get_transaction_count(Web3.to_checksum_address(act.wallet.address))
        receipt = _find_receipt(w3, act)
        if receipt and receipts.is_sealed(receipt):
            if bookmark and receipt["blockNumber"] <= bookmark.number:
                _close(w3, act, receipt, bookmark)
        elif used_nonces <= act.nonce:
            if timezone.now() - act.priced_at > STUCK_AFTER:
                signer.reprice(w3, act)
            _send(w3, act)
        elif receipt is None:
            _note_overtaken(act)


def reopen_after(block_number: int) -> None:
    """A reorg took the later blocks, so what they held is to be sent again."""
    reopen(Transaction.objects.filter(block_number__gt=block_number))


def reopen(acts: QuerySet[Transaction]) -> None:
    """They are followed again, until the chain says anew what became of them."""
    # One that was refused before its last call was signed stays failed: nothing of it can change.
    undecided = acts.filter(Q(dispatch__state=Dispatch.State.DONE) | Q(state=State.REVERTED))
    Dispatch.objects.filter(transactions__in=undecided).update(state=Dispatch.State.PENDING)
    acts.update(
        state=State.SIGNED,
        block_number=None,
        block_hash="",
        overtaken_at=None,
        priced_at=timezone.now(),
    )


def _send(w3: Web3, act: Transaction) -> None:
    if guards.signing_stopped_at():
        return
    signing = act.signings.latest("id")
    try:
        w3.eth.send_raw_transaction(bytes(signing.raw))
    except Web3RPCError as error:
        # "Already known" and "nonce too low", in each node's own words, can mean that it worked.
        if not node.call("eth_getTransactionByHash", signing.hash):
            _update_open(act, complaint=node.complaint(error))
            return
    _update_open(act, state=State.SENT, complaint="", overtaken_at=None)


def _find_receipt(w3: Web3, act: Transaction) -> TxReceipt | None:
    hashes = act.signings.order_by("-id").values_list("hash", flat=True)
    return next(filter(None, (receipts.find(w3, each) for each in hashes)), None)


def _close(w3: Web3, act: Transaction, receipt: TxReceipt, bookmark: Bookmark) -> None:
    mined_hash = receipt["transactionHash"]
    fields = {
        "state": State.MINED if receipt["status"] else State.REVERTED,
        "hash": mined_hash.to_0x_hex(),
        "block_number": receipt["blockNumber"],
        "block_hash": receipt["blockHash"].to_0x_hex(),
        "gas_cost_wei": receipts.cost_wei(receipt),
        "complaint": "",
    }
    if act.empties_wallet:  # each of its signings sends another amount
        fields["value_wei"] = w3.eth.get_transaction(mined_hash)["value"]
    logs = log_index.decode(receipt["logs"])
    with transaction.atomic():
        Chain.objects.select_for_update().get()
        # If the indexer has gone back since, the receipt may be of a block that is no more.
        if bookmark.still_stands():
            # Whoever sees it closed counts on its logs, which a lagging node may have left out.
            log_index.correct(logs)
            _update_open(act, **fields)


def _note_overtaken(act: Transaction) -> None:
    if act.overtaken_at is None:
        _update_open(act, overtaken_at=timezone.now())
    elif timezone.now() - act.overtaken_at > DISPLACED_AFTER:
        _update_open(act, state=State.DISPLACED, gas_cost_wei=0)


def _update_open(act: Transaction, **fields: Any) -> None:
    """Change the row, unless another worker has closed it."""
    Transaction.objects.filter(pk=act.pk, state__in=Transaction.OPEN).update(**fields)
