"""Receipts, believed only once their block is sealed and part of the chain."""

from contextlib import suppress

from eth_typing import HexStr
from web3 import Web3
from web3.exceptions import TransactionNotFound
from web3.types import TxReceipt

from apps.chain.indexing import confirmations
from apps.chain.rpc import node
from apps.chain.sending import rollups


def find(w3: Web3, transaction_hash: str) -> TxReceipt | None:
    """Whatever the node has, sealed or not."""
    with suppress(TransactionNotFound):
        return w3.eth.get_transaction_receipt(HexStr(transaction_hash))
    return None


def is_sealed(receipt: TxReceipt) -> bool:
    """Base gives a receipt before its block exists, with a zero or provisional hash."""
    if receipt["blockNumber"] is None or receipt["blockHash"] is None:
        return False
    return node.block_hash(receipt["blockNumber"]) == receipt["blockHash"].to_0x_hex()


def sealed(w3: Web3, transaction_hash: str) -> TxReceipt | None:
    receipt = find(w3, transaction_hash)
    return receipt if receipt and is_sealed(receipt) else None


def is_confirmed(w3: Web3, transaction_hash: str) -> bool:
    receipt = sealed(w3, transaction_hash)
    deepest = confirmations.deep_enough(w3.eth.block_number)
    return receipt is not None and receipt["blockNumber"] <= deepest


def cost_wei(receipt: TxReceipt) -> int:
    return receipt["gasUsed"] * receipt["effectiveGasPrice"] + rollups.charged_wei(receipt)
