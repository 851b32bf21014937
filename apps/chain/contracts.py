"""Compiled contracts, and the words for what they emit and refuse."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from eth_typing import ABIError, HexStr
from eth_utils.abi import (
    abi_to_signature,
    event_abi_to_log_topic,
    filter_abi_by_type,
    function_signature_to_4byte_selector,
    get_abi_input_types,
)
from eth_utils.conversions import to_bytes
from web3 import Web3
from web3.contract import Contract
from web3.exceptions import ContractLogicError
from web3.types import BlockIdentifier, EventData, LogReceipt, TxParams

from apps.chain import npm
from apps.chain.calls import Call
from apps.chain.models import BAZAAR, FACTORY, MANAGER, QUOTER, ROUTER, SERIES, Deployment
from apps.chain.rpc import endpoint, node
from apps.chain.rpc.endpoint import NodeDown
from apps.common.errors import Refusal

# Those whose logs are indexed.
NAMES = (SERIES, BAZAAR)

_INSTEAD = "name Uniswap's deployed contracts in the environment"
CORE = npm.Package("@uniswap/v3-core", "1.0.1", _INSTEAD)
PERIPHERY = npm.Package("@uniswap/v3-periphery", "1.4.4", _INSTEAD)
# Uniswap's published bytecode, and its folder among the package's artifacts.
_PUBLISHED = {
    FACTORY: (CORE, ""),
    ROUTER: (PERIPHERY, ""),
    QUOTER: (PERIPHERY, "lens/"),
    MANAGER: (PERIPHERY, ""),
}


class NoAnswer(NodeDown):
    """From a contract that should be there, it means that the node is not whole."""


@cache
def factory(name: str) -> type[Contract]:
    """The contract with no address or node: enough to encode and decode."""
    try:
        artifact = json.loads(_artifact_file(name).read_bytes())
    except FileNotFoundError:
        raise Refusal(f"the {name} contract is not compiled: run `make setup`") from None
    return Web3().eth.contract(abi=artifact["abi"], bytecode=artifact["bytecode"])


def address_of(name: str) -> str:
    try:
        return Deployment.objects.get(name=name).address
    except Deployment.DoesNotExist:
        raise NodeDown(f"the {name} contract is not deployed yet: run `bardo up`") from None


def deployed(name: str) -> Contract:
    """The contract on the node, for reading."""
    return _bound(node.connect(), name, address_of(name))


def read(
    address: str, signature: str, *arguments: Any, block: BlockIdentifier | None = None
) -> bytes:
    """What any contract's function returns. Use it inside `access.ready()`."""
    call = Call.of(address, signature, *arguments, purpose="")
    question: TxParams = {"to": Web3.to_checksum_address(address), "data": HexStr(call.data)}
    answer = node.connect().eth.call(
        question, node.newest_block() if block is None else block, ccip_read_enabled=False
    )
    if len(answer) < 32:
        raise NoAnswer(f"{endpoint.label()} has no contract at {address} that knows {signature}")
    return bytes(answer)


def read_number(
    address: str, signature: str, *arguments: Any, block: BlockIdentifier | None = None
) -> int:
    """The first word of the answer."""
    return int.from_bytes(read(address, signature, *arguments, block=block)[:32])


def read_address(address: str, signature: str, *arguments: Any) -> str:
    return Web3.to_checksum_address(f"{read_number(address, signature, *arguments):#042x}")


def encode_call(name: str, function: str, *arguments: Any) -> bytes:
    return to_bytes(hexstr=factory(name).encode_abi(function, arguments))


def encode_deployment(name: str, *arguments: Any) -> bytes:
    return to_bytes(hexstr=factory(name).constructor(*arguments).data_in_transaction)


def decode_log(name: str, log: LogReceipt) -> EventData:
    event = factory(name).events[_event_names(name)[log["topics"][0]]]
    decoded: EventData = event.process_log(log)
    return decoded


def explain_revert(error: ContractLogicError) -> str:
    """Such as `SeriesIdUnavailable(7)`, where the node gives only bytes."""
    data = to_bytes(hexstr=str(error.data)) if str(error.data).startswith("0x") else b""
    if abi := _errors().get(data[:4]):
        values = Web3().codec.decode(get_abi_input_types(abi), data[4:])
        return f"{abi['name']}({', '.join(map(str, values))})"
    return (error.message or "").removeprefix("execution reverted").lstrip(": ") or "it reverts"


def _artifact_file(name: str) -> Path:
    if name not in _PUBLISHED:
        return Path(settings.BUILT_DIR, "contracts", f"{name}.json")
    package, folder = _PUBLISHED[name]
    return npm.find(package, f"{package.name}/artifacts/contracts/{folder}{name}.sol/{name}.json")


@lru_cache(maxsize=8)
def _bound(w3: Web3, name: str, address: str) -> Contract:
    return w3.eth.contract(Web3.to_checksum_address(address), abi=factory(name).abi)


@cache
def _event_names(name: str) -> dict[bytes, str]:
    events = filter_abi_by_type("event", factory(name).abi)
    return {event_abi_to_log_topic(event): event["name"] for event in events}


@cache
def _errors() -> dict[bytes, ABIError]:
    return {
        function_signature_to_4byte_selector(abi_to_signature(error)): error
        for name in NAMES
        for error in filter_abi_by_type("error", factory(name).abi)
    }
