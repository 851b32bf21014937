"""Transactions that happen exactly once: signed and stored first, then sent until mined."""

import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Max, Q
from django.utils import timezone
from eth_account import Account
from eth_typing import HexStr
from web3 import Web3
from web3.exceptions import ContractLogicError, TransactionNotFound, Web3RPCError
from web3.types import TxParams, TxReceipt, Wei

from apps.chain import access, contracts, endpoint, fees, guards, node
from apps.chain.fees import Fee
from apps.chain.models import Bookmark, Chain, Dispatch, Signing, Transaction, Wallet
from apps.chain.wallets import unseal_key
from apps.common.errors import Refusal

logger = logging.getLogger(__name__)

State = Transaction.State

# State can change between the estimate and the block. Gas that is not used is not paid for.
GAS_MARGIN_PERCENT = 25
PLAIN_TRANSFER_GAS = 21_000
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
) -> Transaction:
    """Store the act called `key`, signed, unless it is stored already. Sends nothing.

    Raises `NodeDown` if it should be tried again, and another `Refusal` if it cannot succeed.
    """
    stored = Transaction.objects.filter(key=key)
    if not stored.exists():
        try:
            _sign_new(
                Transaction(
                    key=key, wallet=wallet, to=to, data=data, value_wei=value_wei, dispatch=dispatch
                )
            )
        except (IntegrityError, Refusal):
            # Another worker may have done it meanwhile, which is then why it failed here.
            if not stored.exists():
                raise
    return stored.get()


def key_for_try(name: str) -> str:
    """A key for an act that may be tried anew, but only once each earlier try has failed."""
    failures = Transaction.objects.filter(key__startswith=f"{name}:", state__in=Transaction.FAILED)
    return f"{name}:{failures.count() + 1}"


def estimate_gas(w3: Web3, fields: TxParams) -> int:
    # The dev chain's last block may be days behind the one to come, which has the world's time.
    return w3.eth.estimate_gas(fields, "pending" if endpoint.is_dev() else "latest")


def with_margin(gas: int) -> int:
    return gas + gas * GAS_MARGIN_PERCENT // 100


def broadcast(act: Transaction) -> None:
    with access.ready() as w3:
        _send(w3, act)


def follow(w3: Web3) -> None:
    """Close the transactions that the indexer has passed, and press the rest again."""
    bookmark = Bookmark.objects.first()
    still_open = Transaction.objects.filter(state__in=Transaction.OPEN).select_related("wallet")
    for act in still_open.order_by("nonce"):
        # Counted first: a nonce that was used before we found no receipt is not ours.
        used_nonces = w3.eth.get_transaction_count(Web3.to_checksum_address(act.wallet.address))
        if receipt := _find_receipt(w3, act):
            if bookmark and receipt["blockNumber"] <= bookmark.number:
                _close(act, receipt, bookmark)
        elif used_nonces > act.nonce:
            _note_overtaken(act)
        else:
            if timezone.now() - act.priced_at > STUCK_AFTER:
                _reprice(w3, act)
            _send(w3, act)


def reopen_after(block_number: int) -> None:
    """A reorg took the later blocks, so what they held is to be sent again."""
    lost = Transaction.objects.filter(block_number__gt=block_number)
    # One that was refused before its last call was signed stays failed: nothing of it can change.
    undecided = lost.filter(Q(dispatch__state=Dispatch.State.DONE) | Q(state=State.REVERTED))
    Dispatch.objects.filter(transactions__in=undecided).update(state=Dispatch.State.PENDING)
    lost.update(
        state=State.SIGNED,
        block_number=None,
        block_hash="",
        overtaken_at=None,
        priced_at=timezone.now(),
    )


def _sign_new(act: Transaction) -> None:
    guards.check_signing()
    sender = Web3.to_checksum_address(act.wallet.address)
    with access.ready() as w3:
        fee = fees.going_rate(w3)
        used_nonces = w3.eth.get_transaction_count(sender)
        balance_wei = w3.eth.get_balance(sender)
        # Nodes refuse to estimate this, in words that could as well mean an outage.
        if act.value_wei > balance_wei:
            raise fees.shortfall(act.wallet, balance_wei, act.value_wei)
        try:
            gas = estimate_gas(w3, {**_payload(act), "from": sender})
        except ContractLogicError as error:
            raise Refusal(f"the chain would refuse it: {contracts.explain_revert(error)}") from None
    # A plain transfer cannot cost more, and a margin would be left behind in an emptied wallet.
    act.gas_limit = gas if gas == PLAIN_TRANSFER_GAS else with_margin(gas)
    with transaction.atomic():
        _lock(act.wallet)
        last_nonce = act.wallet.transactions.aggregate(last=Max("nonce", default=-1))["last"]
        act.nonce = max(last_nonce + 1, used_nonces)
        _store_signed(act, fee, balance_wei)


def _payload(act: Transaction) -> TxParams:
    payload: TxParams = {"data": bytes(act.data), "value": Wei(act.value_wei)}
    if act.to:
        payload["to"] = Web3.to_checksum_address(act.to)
    return payload


def _lock(wallet: Wallet) -> None:
    Wallet.objects.select_for_update().get(pk=wallet.pk)


def _store_signed(act: Transaction, fee: Fee, balance_wei: int) -> None:
    guards.check_signing()
    act.gas_cost_wei = act.gas_limit * fee.most
    fees.check_cap(act)
    fees.check_funds(act, balance_wei)
    fields: dict[str, Any] = {
        **_payload(act),
        "chainId": Chain.current().chain_id,
        "nonce": act.nonce,
        "gas": act.gas_limit,
    }
    if fee.tip is None:
        fields["gasPrice"] = fee.most
    else:
        fields |= {"maxFeePerGas": fee.most, "maxPriorityFeePerGas": fee.tip}
    signed = Account.sign_transaction(fields, unseal_key(act.wallet))
    act.hash, act.priced_at = signed.hash.to_0x_hex(), timezone.now()
    act.save()
    act.signings.create(
        hash=act.hash, raw=bytes(signed.raw_transaction), max_fee_wei=fee.most, tip_wei=fee.tip
    )


def _newest_signing(act: Transaction) -> Signing:
    return act.signings.latest("id")


def _send(w3: Web3, act: Transaction) -> None:
    if guards.signing_stopped_at():
        return
    signing = _newest_signing(act)
    try:
        w3.eth.send_raw_transaction(bytes(signing.raw))
    except Web3RPCError as error:
        # "Already known" and "nonce too low", in each node's own words, can mean that it worked.
        if not node.call("eth_getTransactionByHash", signing.hash):
            _update_open(act, complaint=node.complaint(error))
            return
    _update_open(act, state=State.SENT, complaint="", overtaken_at=None)


def _reprice(w3: Web3, act: Transaction) -> None:
    rate = fees.going_rate(w3)
    balance_wei = w3.eth.get_balance(Web3.to_checksum_address(act.wallet.address))
    seen_at = act.priced_at
    with transaction.atomic():
        _lock(act.wallet)
        act.refresh_from_db(from_queryset=Transaction.objects.select_for_update())
        if not act.is_open or act.priced_at != seen_at:
            return
        old = _newest_signing(act)
        if old.max_fee_wei >= 4 * rate.most:
            return  # it is not the fee that holds it back
        try:
            _store_signed(act, rate.outbidding(Fee(old.max_fee_wei, old.tip_wei)), balance_wei)
        except Refusal as refusal:
            logger.warning("%s is stuck, and its fee stays: %s", act, refusal)
            _update_open(act, priced_at=timezone.now())


def _find_receipt(w3: Web3, act: Transaction) -> TxReceipt | None:
    for signed_hash in act.signings.order_by("-id").values_list("hash", flat=True):
        with suppress(TransactionNotFound):
            return w3.eth.get_transaction_receipt(HexStr(signed_hash))
    return None


@transaction.atomic
def _close(act: Transaction, receipt: TxReceipt, bookmark: Bookmark) -> None:
    Chain.objects.select_for_update().get()
    # If the indexer has gone back since, the receipt may be of a block that is no more.
    if Bookmark.objects.filter(number=bookmark.number, hash=bookmark.hash).exists():
        _update_open(
            act,
            state=State.MINED if receipt["status"] else State.REVERTED,
            hash=receipt["transactionHash"].to_0x_hex(),
            block_number=receipt["blockNumber"],
            block_hash=receipt["blockHash"].to_0x_hex(),
            gas_cost_wei=receipt["gasUsed"] * receipt["effectiveGasPrice"],
            complaint="",
        )


def _note_overtaken(act: Transaction) -> None:
    if act.overtaken_at is None:
        _update_open(act, overtaken_at=timezone.now())
    elif timezone.now() - act.overtaken_at > DISPLACED_AFTER:
        _update_open(act, state=State.DISPLACED, gas_cost_wei=0)


def _update_open(act: Transaction, **fields: Any) -> None:
    """Change the row, unless another worker has closed it."""
    Transaction.objects.filter(pk=act.pk, state__in=Transaction.OPEN).update(**fields)
