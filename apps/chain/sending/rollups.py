"""What an OP Stack rollup, such as Base, charges beside gas: for L1 data, and for its operator.

No field of a transaction limits these, and a node turns away one whose wallet could not pay them.
Arbitrum counts its data fee as gas, so it needs nothing here.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from web3 import Web3
from web3.exceptions import ContractLogicError

from apps.chain import contracts
from apps.chain.rpc import endpoint, node

ORACLE = Web3.to_checksum_address("0x420000000000000000000000000000000000000F")
# Of a transaction's other fields, unsigned.
ENVELOPE_BYTES = 80
# The price follows Ethereum's, which can move before the transaction is mined.
MARGIN = 2


def most_wei(data_bytes: int, gas: int) -> int:
    """For a transaction that is about to be signed. Zero on any other kind of chain."""
    if endpoint.is_dev() or not node.connect().eth.get_code(ORACLE):
        return 0
    for_data = _ask("getL1FeeUpperBound(uint256)", ENVELOPE_BYTES + data_bytes)
    return MARGIN * (for_data + _ask("getOperatorFee(uint256)", gas))


def charged_wei(receipt: Mapping[str, Any]) -> int:
    for_data = int(receipt.get("l1Fee") or "0x0", 16)
    terms = (receipt.get(name) or "0x0" for name in ("operatorFeeScalar", "operatorFeeConstant"))
    if any(int(term, 16) for term in terms):
        # The formula differs from one upgrade to the next, and the oracle knows which holds.
        return for_data + _ask("getOperatorFee(uint256)", receipt["gasUsed"])
    return for_data


def _ask(signature: str, amount: int) -> int:
    with suppress(ContractLogicError):  # as on a chain from before that fee
        return contracts.read_number(ORACLE, signature, amount, block="latest")
    return 0
