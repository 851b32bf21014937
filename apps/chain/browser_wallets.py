"""What a page needs to put a browser's wallet on this home's chain. It loads no web3."""

from typing import Any

from apps.chain.models import Chain
from apps.chain.rpc import endpoint, node_query, polling


def network() -> dict[str, Any]:
    """The parameter of `wallet_addEthereumChain`, or off the dev chain only that of switching.

    An extension calls the RPC itself. A provider's URL holds a key, and is never given out.
    """
    chain = Chain.current()
    if not chain.is_dev:
        return {"chainId": hex(chain.chain_id)}
    return {
        "chainId": hex(chain.chain_id),
        "chainName": "Bardo dev chain",
        "rpcUrls": [endpoint.published_url()],
        "nativeCurrency": {"name": "Practice ether", "symbol": "ETH", "decimals": 18},
    }


def balance_of(address: str) -> int:
    """In wei. Raises `NodeDown`."""
    return node_query.ask("eth_getBalance", address, "latest")


def show_time() -> None:
    """Call before handing calls to a wallet, which tries them against the last block's time."""
    if endpoint.is_dev():
        from apps.chain.dev import devchain  # and with it web3

        devchain.catch_up()
    else:
        polling.watch_closely()
