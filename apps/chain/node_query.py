"""The questions that a page puts to the node, each in one small request and without web3."""

from typing import Any

import requests

from apps.chain import endpoint
from apps.chain.endpoint import NodeDown

TIMEOUT_SECONDS = 3


def ask(method: str, *params: str | dict[str, str]) -> int:
    try:
        return int(_result(method, *params), 16)
    except (TypeError, ValueError):
        raise _silence() from None


def call(to: str, data: bytes, *, gas: int) -> bytes:
    """What a contract answers. Empty if it reverts, or if there is none at that address."""
    answer = _result("eth_call", {"to": to, "data": f"0x{data.hex()}", "gas": hex(gas)}, "latest")
    return bytes.fromhex(answer.removeprefix("0x")) if answer else b""


def _result(method: str, *params: str | dict[str, str]) -> Any:
    """None if the node answers with an error."""
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    try:
        response = requests.post(
            endpoint.url(), json=request, timeout=TIMEOUT_SECONDS, proxies=dict(endpoint.DIRECT)
        )
        response.raise_for_status()
        return response.json().get("result")
    except (requests.RequestException, AttributeError):
        raise _silence() from None


def _silence() -> NodeDown:
    return NodeDown(f"{endpoint.label()} does not answer")
