"""The connection to the node."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import requests
from web3 import HTTPProvider, Web3
from web3.exceptions import Web3RPCError
from web3.types import RPCEndpoint, RPCResponse

from apps.chain import endpoint
from apps.chain.endpoint import NodeDown
from apps.common.errors import Refusal
from apps.common.redaction import redact

TIMEOUT_SECONDS = 20


class _Provider(HTTPProvider):
    def make_request(self, method: RPCEndpoint, params: Any) -> RPCResponse:
        # No cause is chained, as the text of these errors holds the whole URL.
        try:
            return super().make_request(method, params)
        except requests.HTTPError as error:
            fault = f"answered HTTP {error.response.status_code}"
        except requests.Timeout:
            fault = f"did not answer within {TIMEOUT_SECONDS} s"
        except requests.RequestException:
            fault = "cannot be reached"
        except ValueError:
            fault = "did not answer in JSON-RPC"
        raise NodeDown(f"{endpoint.label()} {fault}")


def connect() -> Web3:
    return _client(endpoint.url())


def call(method: str, *params: Any) -> Any:
    """A method that web3 has no name for, such as anvil's own."""
    return connect().manager.request_blocking(RPCEndpoint(method), list(params))


def block_hash(number: int) -> str | None:
    block = call("eth_getBlockByNumber", hex(number), False)
    return block["hash"] if block else None


def complaint(error: Web3RPCError) -> str:
    """The node's own words, without the envelope."""
    detail = (error.rpc_response or {}).get("error")
    return redact(detail["message"] if isinstance(detail, dict) else error.message)


@lru_cache(maxsize=4)
def _client(url: str) -> Web3:
    if urlsplit(url).scheme not in ("http", "https"):
        raise Refusal("BARDO_RPC_URL must begin with http:// or https://")
    provider = _Provider(
        url,
        request_kwargs={"timeout": TIMEOUT_SECONDS, "proxies": endpoint.DIRECT},
        # The sweeps do the retrying, and never hold a worker while they wait.
        exception_retry_configuration=None,
    )
    # We fill in and sign every field ourselves, so the middleware would only add round trips.
    return Web3(provider, middleware=[])
