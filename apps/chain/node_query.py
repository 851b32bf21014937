"""A number from the node, in one small request and without web3."""

import requests

from apps.chain import endpoint
from apps.chain.endpoint import NodeDown

TIMEOUT_SECONDS = 2


def ask(method: str, *params: str | dict[str, str]) -> int:
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    try:
        response = requests.post(
            endpoint.url(), json=request, timeout=TIMEOUT_SECONDS, proxies=dict(endpoint.DIRECT)
        )
        return int(response.json()["result"], 16)
    except (requests.RequestException, LookupError, TypeError, ValueError):
        raise NodeDown(f"{endpoint.label()} does not answer") from None
