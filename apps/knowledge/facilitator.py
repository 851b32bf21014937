"""The portal's own x402 facilitator: the SDK's, over a signer that writes through the outbox.

It is called in the process and has no address, so nobody else can spend the operator's gas.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, cast

from web3 import Web3
from web3.contract import Contract
from web3.exceptions import BadFunctionCallOutput, ContractLogicError, Web3RPCError
from x402 import x402FacilitatorSync
from x402.mechanisms.evm import constants as codes
from x402.mechanisms.evm.exact import ExactEvmFacilitatorScheme
from x402.mechanisms.evm.exact.eip3009_utils import (
    classify_eip3009_signature,
    verify_eip3009_transfer_event,
)
from x402.mechanisms.evm.exact.facilitator import ExactEvmSchemeConfig
from x402.mechanisms.evm.signer import FacilitatorEvmSigner
from x402.mechanisms.evm.types import ExactEIP3009Payload, TransactionReceipt
from x402.schemas import PaymentPayload, PaymentRequirements, SettleResponse

from apps.chain import sync, usdc
from apps.chain.models import Bookmark, Chain, Priority, Transaction
from apps.chain.rpc import access, endpoint, log_queries, node, receipts
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import outbox
from apps.common.errors import Refusal
from apps.knowledge.x402_messages import Authorization, Declined, SignedTransfer, TokenDomain

# A transfer takes about 100,000. A contract wallet may not burn much more of the operator's.
MOST_GAS = 500_000
_USED = Web3.keccak(text="AuthorizationUsed(address,bytes32)").to_0x_hex()
_TOKEN_ABI = [
    *codes.NAME_ABI,
    *codes.VERSION_ABI,
    *codes.AUTHORIZATION_STATE_ABI,
]


def token() -> TokenDomain:
    return _describe(Chain.current().chain_id, usdc.address())


def verify(transfer: SignedTransfer, terms: PaymentRequirements, *, to_be_spent: bool) -> None:
    """Raises `Declined`. One that is not `to_be_spent` may come from an empty wallet."""
    signer = _OutboxSigner()
    with access.ready():
        verdict = _facilitator(signer).verify(_payment(transfer, terms), terms)
        if verdict.is_valid:
            return
        if signer.outage:
            raise signer.outage
        reason = verdict.invalid_reason or ""
        # The SDK tells these apart with Multicall3, which not every chain has.
        if reason in (codes.ERR_TRANSACTION_SIMULATION_FAILED, codes.ERR_INSUFFICIENT_BALANCE):
            reason = _diagnose(transfer, signer)
    if to_be_spent or reason != codes.ERR_INSUFFICIENT_BALANCE:
        raise Declined(reason)


def settle(key: str, transfer: SignedTransfer, priority: str) -> SettleResponse:
    """Send it as the outbox's act `key`, or see how that act has fared."""
    signer, signed = _OutboxSigner(key, priority), transfer.authorization
    terms = token().terms(signed.to, int(signed.value))
    result = _facilitator(signer).settle(_payment(transfer, terms), terms)
    if signer.outage:
        raise signer.outage
    # Of a transaction that was priced again, any signing may be the one that was mined.
    return result.model_copy(update={"transaction": signer.get(key) or ""})


def find(signed: Authorization, first_block: int) -> str | None:
    """The transaction in which this transfer was made. Anyone who sees ours may send it first."""
    with access.ready() as w3:
        if not _is_spent(signed):
            return None
        topics = [_USED, f"0x{signed.payer[2:].lower():0>64}", signed.nonce]
        head = max(access.safe_head(w3), Bookmark.newest_number())
        for used in log_queries.fetch(w3, [usdc.address()], first_block, head, topics):
            # A payer can sign one nonce twice, so only the very next log says what it paid for.
            logs = w3.eth.get_transaction_receipt(used["transactionHash"])["logs"]
            if verify_eip3009_transfer_event(
                [dict(log) for log in logs if log["logIndex"] == used["logIndex"] + 1],
                usdc.address(),
                from_address=signed.payer,
                to=signed.to,
                value=int(signed.value),
            ):
                return used["transactionHash"].to_0x_hex()
    return None


class _OutboxSigner:
    """The SDK's `FacilitatorEvmSigner` and its `PendingSettlementStore`, for one act."""

    def __init__(self, key: str = "", priority: str = Priority.LOW) -> None:
        self._key, self._priority = key, priority
        # The SDK takes any exception for a bad payment, and an outage is not one.
        self.outage: NodeDown | None = None

    def get_addresses(self) -> list[str]:
        return [Chain.current().operator.address]

    def get_code(self, address: str) -> bytes:
        with self._node() as w3:
            return bytes(w3.eth.get_code(Web3.to_checksum_address(address), node.newest_block()))

    def read_contract(self, address: str, abi: list[Any], function_name: str, *args: Any) -> Any:
        with self._node():
            call = _contract(address, abi).functions[function_name](*args)
            return call.call({"gas": MOST_GAS}, node.newest_block(), ccip_read_enabled=False)

    def write_contract(
        self, address: str, abi: list[Any], function_name: str, *args: Any, data_suffix: None = None
    ) -> str:
        data = bytes.fromhex(_contract(address, abi).encode_abi(function_name, args)[2:])
        operator = Chain.current().operator
        return outbox.sign(
            key=self._key, wallet=operator, to=address, data=data, priority=self._priority
        ).hash

    def wait_for_transaction_receipt(self, tx_hash: str) -> TransactionReceipt:
        act = Transaction.objects.get(key=self._key)
        if act.state == Transaction.State.SIGNED and not act.complaint:
            outbox.broadcast(act)
        if act.is_open:
            sync.confirm(act)
        if act.is_open:
            raise Refusal(act.complaint or "its transaction has yet to be mined")
        if act.state in Transaction.FAILED:
            return TransactionReceipt(codes.TX_STATUS_FAILED, 0, act.hash)
        with self._node() as w3:
            receipt = receipts.sealed(w3, act.hash)
        if receipt is None:
            raise Refusal(f"{endpoint.label()} has yet to give its receipt")
        logs = [dict(log) for log in receipt["logs"]]
        return TransactionReceipt(receipt["status"], receipt["blockNumber"], act.hash, logs)

    def get(self, key: str) -> str | None:
        return Transaction.objects.filter(key=self._key).values_list("hash", flat=True).first()

    def set(self, key: str, tx_hash: str) -> None:
        """The outbox has stored it already."""

    def delete(self, key: str) -> None:
        """The outbox never forgets an act, so none is signed twice."""

    @contextmanager
    def _node(self) -> Iterator[Web3]:
        try:
            yield node.connect()
        except NodeDown as outage:
            self.outage = outage
            raise
        except Web3RPCError as error:
            self.outage = NodeDown(f"{endpoint.label()} says: {node.complaint(error)}")
            raise


def _facilitator(signer: _OutboxSigner) -> x402FacilitatorSync:
    config = ExactEvmSchemeConfig(simulate_in_settle=True)
    scheme = ExactEvmFacilitatorScheme(cast(FacilitatorEvmSigner, signer), config, signer)
    facilitator = x402FacilitatorSync()
    facilitator.register([token().network], scheme)
    return facilitator


def _payment(transfer: SignedTransfer, terms: PaymentRequirements) -> PaymentPayload:
    return PaymentPayload(payload=transfer.model_dump(), accepted=terms)


def _diagnose(transfer: SignedTransfer, signer: _OutboxSigner) -> str:
    signed = transfer.authorization
    signature = classify_eip3009_signature(
        cast(FacilitatorEvmSigner, signer),
        ExactEIP3009Payload.from_dict(transfer.model_dump()).authorization,
        bytes.fromhex(transfer.signature[2:]),
        *token(),
    )
    if not signature.valid:
        return codes.ERR_INVALID_SIGNATURE
    if _is_spent(signed):
        return codes.ERR_NONCE_ALREADY_USED
    if usdc.balance_of(signed.payer) < int(signed.value):
        return codes.ERR_INSUFFICIENT_BALANCE
    return codes.ERR_TRANSACTION_SIMULATION_FAILED


def _is_spent(signed: Authorization) -> bool:
    functions = _contract(usdc.address(), _TOKEN_ABI).functions
    question = functions.authorizationState(signed.payer, signed.nonce)
    return bool(question.call(block_identifier=node.newest_block()))


@cache
def _describe(chain_id: int, address: str) -> TokenDomain:
    """USDC's name is not the same on every chain, and signatures depend on it."""
    with access.ready():
        functions = _contract(address, _TOKEN_ABI).functions
        try:
            return TokenDomain(
                chain_id, address, functions.name().call(), functions.version().call()
            )
        except (BadFunctionCallOutput, ContractLogicError):
            raise Refusal(f"There is no EIP-3009 token at {address}.") from None


def _contract(address: str, abi: list[Any]) -> Contract:
    return node.connect().eth.contract(Web3.to_checksum_address(address), abi=abi)
