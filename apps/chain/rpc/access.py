"""Using the node, in a way that makes the dev chain and any other look alike."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from web3 import Web3
from web3.exceptions import Web3RPCError

from apps.chain.dev import devchain, journal
from apps.chain.rpc import endpoint, node
from apps.chain.rpc.endpoint import NodeDown


@contextmanager
def ready() -> Iterator[Web3]:
    """A node that serves this home's chain, whole. Raises `NodeDown` for as long as none does."""
    w3 = node.connect()
    try:
        endpoint.check_identity(w3.eth.chain_id)
        with devchain.turn() if endpoint.is_dev() else nullcontext():
            yield w3
    except Web3RPCError as error:
        raise NodeDown(f"{endpoint.label()} says: {node.complaint(error)}") from error


def safe_head(w3: Web3) -> int:
    """The newest block that a crash of ours cannot lose."""
    return journal.record() if endpoint.is_dev() else w3.eth.block_number
