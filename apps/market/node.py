"""Reading a Uniswap v3 pool and an ERC-4626 vault from the operator's node.

No error repeats the node's address or its words, since anyone may read them in `/healthz`.
"""

import re
from typing import Any, NamedTuple

import requests
from django.conf import settings

from apps.common.errors import Refusal

TIMEOUT_SECONDS = 5
# A proxy named in the environment could not reach a node on our loopback.
_DIRECT = {"no_proxy": "127.0.0.0/8,localhost"}
_WORD = 32
_MOST_DECIMALS = 36
# So many that rounding loses nothing of an hour's interest.
_SHARES = 10**36

_SELECTORS = {
    "slot0()": "3850c7bd",
    "liquidity()": "1a686502",
    "feeGrowthGlobal0X128()": "f3058399",
    "feeGrowthGlobal1X128()": "46141319",
    "token0()": "0dfe1681",
    "token1()": "d21220a7",
    "decimals()": "313ce567",
    "symbol()": "95d89b41",
    "asset()": "38d52e0f",
    "convertToAssets(uint256)": "07a2d13a",
}


class NodeError(Refusal):
    """The node is silent, or what it says cannot be of the venue that was named."""


class PoolState(NamedTuple):
    root_price: int  # of token 1 for token 0, times 2**96
    liquidity: int
    fee_growth: tuple[int, int]  # times 2**128, and wrapped at 2**256
    decimals: tuple[int, int]


class Block:
    """The node's newest block. Every call is made at it, so that the answers agree."""

    def __init__(self) -> None:
        block = _ask("eth_getBlockByNumber", "latest", False)
        try:
            self.number, self.time = int(block["number"], 16), int(block["timestamp"], 16)
            self.chain_id = int(_ask("eth_chainId"), 16)
        except (KeyError, TypeError, ValueError):
            raise NodeError("the node gave no block that can be read") from None

    def pool(self, address: str) -> PoolState:
        tokens = (self._address(address, f"token{n}()") for n in (0, 1))
        first, second = (self._number(token, "decimals()") for token in tokens)
        if max(first, second) > _MOST_DECIMALS:
            raise NodeError("the pool's tokens are not ETH and a dollar")
        return PoolState(
            self._number(address, "slot0()"),
            self._number(address, "liquidity()"),
            (
                self._number(address, "feeGrowthGlobal0X128()"),
                self._number(address, "feeGrowthGlobal1X128()"),
            ),
            (first, second),
        )

    def share_price(self, vault: str) -> int:
        """In no unit: only its changes have meaning."""
        if not re.search(rb"USD|DAI", self._call(self._address(vault, "asset()"), "symbol()")):
            raise NodeError("the vault's asset is not a dollar")
        return self._number(vault, "convertToAssets(uint256)", _SHARES)

    def _address(self, contract: str, signature: str) -> str:
        return f"0x{self._number(contract, signature):040x}"

    def _number(self, contract: str, signature: str, *arguments: int) -> int:
        return int.from_bytes(self._call(contract, signature, *arguments)[:_WORD])

    def _call(self, contract: str, signature: str, *arguments: int) -> bytes:
        data = "".join(["0x", _SELECTORS[signature], *(f"{each:064x}" for each in arguments)])
        answer = _ask("eth_call", {"to": contract, "data": data}, hex(self.number))
        if not (isinstance(answer, str) and re.fullmatch(r"0x([0-9a-fA-F]{64})+", answer)):
            raise NodeError(f"the contract does not answer {signature} on chain {self.chain_id}")
        return bytes.fromhex(answer[2:])


def _ask(method: str, *params: object) -> Any:
    """None if the node answers with an error."""
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    # No cause is chained, as the text of these errors holds the whole URL.
    try:
        response = requests.post(
            settings.YIELD_NODE_URL, json=request, timeout=TIMEOUT_SECONDS, proxies=dict(_DIRECT)
        )
        if response.ok:
            return response.json().get("result")
        fault = f"the node answered HTTP {response.status_code}"
    except (requests.JSONDecodeError, AttributeError):
        fault = "the node did not answer in JSON-RPC"
    except (requests.RequestException, ValueError):
        fault = "the node does not answer"
    raise NodeError(fault)
