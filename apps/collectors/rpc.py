"""The questions that a page puts to the node, without the weight of web3."""

from typing import Any

import requests

from apps.chain import endpoint
from apps.chain.endpoint import NodeDown

TIMEOUT_SECONDS = 3


def call(to: str, data: bytes, *, gas: int) -> bytes:
    """What a contract answers. Empty if it reverts, or if there is none at that address."""
    answer = _ask("eth_call", {"to": to, "data": f"0x{data.hex()}", "gas": hex(gas)}, "latest")
    return bytes.fromhex(answer.removeprefix("0x")) if answer else b""


def _ask(method: str, *params: Any) -> str | None:
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    try:
        response = requests.post(
            endpoint.url(), json=request, timeout=TIMEOUT_SECONDS, proxies=dict(endpoint.DIRECT)
        )
        response.raise_for_status()
        result: str | None = response.json().get("result")
    except requests.RequestException:
        raise NodeDown(f"{endpoint.label()} does not answer") from None
    return result
