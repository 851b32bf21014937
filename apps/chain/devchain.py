"""The portal's own anvil, which keeps nothing on disk: it is rebuilt each time it starts."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from apps.chain import anvil, clock, endpoint, journal, node
from apps.chain.endpoint import LOOPBACK, NodeDown
from apps.common.files import write_atomically


def anvil_command(port: int) -> list[str]:
    """The same for every start. Whoever next uses the chain finds it empty and rebuilds it."""
    return [
        str(anvil.program()),
        *("--host", LOOPBACK, "--port", str(port)),
        "--no-cors",
        *("--chain-id", str(endpoint.dev_chain_id())),
        # With the same genesis, rules and order, the same transactions make the same blocks.
        *("--timestamp", "1", "--hardfork", "prague", "--order", "fifo"),
        *("--base-fee", "0"),  # or it decays block by block; fees.py sets one steady price
        "--disable-default-create2-deployer",  # which a reset would leave out
        # Nothing may be mined before the old blocks are back. Mining is the sign that they are.
        "--no-mining",
        "--no-request-size-limit",  # a dump is loaded in one request
        "--prune-history",  # or it writes hundreds of megabytes outside the home
        "--quiet",
    ]


def claim_port() -> int:
    """Choose the port and publish it: last time's if it is free, as wallets remember it."""
    try:
        port = free_port(int(endpoint.port_file().read_text()))
    except (OSError, ValueError):
        port = free_port()
    write_atomically(endpoint.port_file(), str(port).encode())
    return port


def free_port(wanted: int = 0) -> int:
    with socket.create_server((LOOPBACK, wanted)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def turn() -> Iterator[None]:
    """Sole use of a chain that has all its blocks, and will date the next by the world clock."""
    with _lock(settings.HOME.folder("run") / "chain.lock"):
        if not (_is_mining() and journal.agrees_with_chain()):
            _rebuild()
        last_time = node.connect().eth.get_block("latest")["timestamp"]
        node.call("evm_setNextBlockTimestamp", max(clock.now(), last_time))
        try:
            yield
        finally:
            # Whatever came of it, a result or a refusal, came of an empty chain.
            if not _is_mining():
                raise NodeDown("the dev chain restarted while it was in use")


def catch_up() -> None:
    """Mine an empty block if the last is behind world time, for those who read time from it."""
    endpoint.check_identity(node.connect().eth.chain_id)
    with turn():
        if node.connect().eth.get_block("latest")["timestamp"] < clock.now():
            node.call("evm_mine")


def checkpoint() -> None:
    """Dump the chain, so that the next start has less to replay. Nothing is lost without it."""
    if endpoint.is_dev():
        with suppress(NodeDown):
            endpoint.check_identity(node.connect().eth.chain_id)
            with turn():
                journal.record()
                journal.dump()


def _is_mining() -> bool:
    return bool(node.call("anvil_getAutomine"))


def _rebuild() -> None:
    node.call("evm_setAutomine", False)
    journal.restore()
    # Time stands still between the world clock's steps, whatever the wall clock does.
    node.call("anvil_setBlockTimestampInterval", 0)
    node.call("evm_setAutomine", True)


@cache
def _lock(path: Path) -> FileLock:
    # One object for each path, as only the object that holds a lock may take it again.
    return FileLock(path)
