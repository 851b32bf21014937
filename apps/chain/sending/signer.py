"""Pricing, signing and storing a transaction for the outbox."""

import logging
from contextlib import suppress
from typing import Any, cast

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from eth_account import Account
from web3 import Web3
from web3.exceptions import ContractLogicError
from web3.types import TxParams, Wei

from apps.chain import contracts, guards
from apps.chain.calls import Call
from apps.chain.models import Chain, Priority, Transaction, Wallet
from apps.chain.rpc import access, endpoint, node
from apps.chain.sending import fees, gas_budget, rollups
from apps.chain.sending.fees import Fee
from apps.chain.wallets import unseal_key
from apps.common.errors import Refusal

logger = logging.getLogger(__name__)

# State can change between the estimate and the block. Gas that is not used is not paid for.
GAS_MARGIN_PERCENT = 25
PLAIN_TRANSFER_GAS = 21_000


class Reverts(Refusal):
    def __init__(self, reason: str) -> None:
        super().__init__(f"the chain would refuse it: {reason}")
        self.reason = reason


class NothingToSend(Refusal):
    """A wallet that is to be emptied holds no more than that would cost."""


def try_call(wallet: Wallet, call: Call) -> int:
    """The gas that it would take. Raises `Reverts`."""
    with access.ready() as w3:
        return _estimate(w3, cast(TxParams, call.for_wallet(wallet.address)))


def would_revert(wallet: Wallet, call: Call) -> bool:
    try:
        try_call(wallet, call)
    except Reverts:
        return True
    return False


def with_margin(gas: int) -> int:
    return gas + gas * GAS_MARGIN_PERCENT // 100


def sign_new(act: Transaction, priority: str) -> None:
    guards.check_signing()
    sender = Web3.to_checksum_address(act.wallet.address)
    with access.ready() as w3:
        guards.check_sole_copy(node.call)
        fee = fees.going_rate(w3)
        used_nonces = w3.eth.get_transaction_count(sender, node.newest_block())
        balance_wei = node.balance_of(sender)
        if act.empties_wallet:
            fee, act.value_wei = fee.without_change(), _spare_wei(act, balance_wei)
        # Nodes refuse to estimate this, in words that could as well mean an outage.
        if act.value_wei > balance_wei:
            raise gas_budget.shortfall(act.wallet, balance_wei, act.value_wei)
        gas = _estimate(w3, {**_payload(act), "from": sender})
        # A plain transfer cannot cost more, and a margin would be left in an emptied wallet.
        act.gas_limit = gas if gas == PLAIN_TRANSFER_GAS else with_margin(gas)
        act.gas_cost_wei = act.gas_limit * fee.most + _rollup_fee(act)
    if act.empties_wallet:
        _send_all_but_the_cost(act, act.value_wei)
    with transaction.atomic():
        _lock(act.wallet)
        last_nonce = act.wallet.transactions.aggregate(last=Max("nonce", default=-1))["last"]
        act.nonce = max(last_nonce + 1, used_nonces)
        _store_signed(act, fee, balance_wei, priority)


def reprice(w3: Web3, act: Transaction) -> None:
    """Sign it again at its nonce, with a fee that nodes will take in place of the last."""
    with suppress(guards.SigningStopped):  # it is refused below, and the outbox goes on
        guards.check_sole_copy(node.call)
    rate, rollup_wei = fees.going_rate(w3), _rollup_fee(act)
    balance_wei, seen_at = node.balance_of(act.wallet.address), act.priced_at
    with transaction.atomic():
        _lock(act.wallet)
        act.refresh_from_db(from_queryset=Transaction.objects.select_for_update())
        if not act.is_open or act.priced_at != seen_at:
            return
        old = act.signings.latest("id")
        sends_too_much = act.empties_wallet and "insufficient funds" in act.complaint.lower()
        if old.max_fee_wei >= 4 * rate.most and not sends_too_much:
            return  # it is not the fee that holds it back
        fee = rate.outbidding(Fee(old.max_fee_wei, old.tip_wei))
        whole_wei = act.value_wei + act.gas_cost_wei
        if sends_too_much and not rollup_wei:
            # This chain charges a fee that it does not quote, so each try leaves twice as much.
            rollup_wei = 2 * act.gas_cost_wei
        act.gas_cost_wei = act.gas_limit * fee.most + rollup_wei
        if act.empties_wallet:
            act.value_wei = max(0, whole_wei - act.gas_cost_wei)
        try:
            # Whatever it is for, all the wallet's later transactions wait behind it.
            _store_signed(act, fee, balance_wei, Priority.ESSENTIAL)
        except Refusal as refusal:
            logger.warning("%s is stuck, and its fee stays: %s", act, refusal)
            Transaction.objects.filter(pk=act.pk).update(priced_at=timezone.now())


def _estimate(w3: Web3, fields: TxParams) -> int:
    # The dev chain's last block may be days behind the one to come, which has the world's time.
    block = "pending" if endpoint.is_dev() else node.newest_block()
    try:
        return w3.eth.estimate_gas(fields, block)
    except ContractLogicError as error:
        raise Reverts(contracts.explain_revert(error)) from None


def _rollup_fee(act: Transaction) -> int:
    return rollups.most_wei(len(act.data), act.gas_limit)


def _spare_wei(act: Transaction, balance_wei: int) -> int:
    """All that its wallet has, or the transaction's own amount if that is set and is less."""
    spare_wei = max(0, balance_wei - gas_budget.at_stake_wei(act))
    return min(spare_wei, act.value_wei or spare_wei)


def _send_all_but_the_cost(act: Transaction, whole_wei: int) -> None:
    act.value_wei = whole_wei - act.gas_cost_wei
    if act.value_wei <= 0:
        raise NothingToSend(f"wallet {act.wallet} holds less than it would cost to send")


def _payload(act: Transaction) -> TxParams:
    payload: TxParams = {"data": bytes(act.data), "value": Wei(act.value_wei)}
    if act.to:
        payload["to"] = Web3.to_checksum_address(act.to)
    return payload


def _lock(wallet: Wallet) -> None:
    Wallet.objects.select_for_update().get(pk=wallet.pk)


def _store_signed(act: Transaction, fee: Fee, balance_wei: int, priority: str) -> None:
    guards.check_signing()
    gas_budget.check(act, priority, balance_wei=balance_wei, gas_price_wei=fee.most)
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
