"""Where the node is. Pages ask, so this does without web3."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings

from apps.chain.models import Chain
from apps.common.errors import Refusal

LOOPBACK = "127.0.0.1"
# For `requests`: a proxy named in the environment could not reach our loopback.
DIRECT = {"no_proxy": LOOPBACK}

_borrowed_port: ContextVar[int | None] = ContextVar("borrowed_port", default=None)


class NodeDown(Refusal):
    """The node cannot be used just now. The work is sound, and should be tried again."""


def is_dev() -> bool:
    return not settings.RPC_URL


def port_file() -> Path:
    """Holds the dev chain's port, for every process of this home to read."""
    return settings.HOME.folder("run") / "chain.port"


def dev_chain_id() -> int:
    """Each home has its own, so none can mistake another's anvil for its own."""
    return 1_000_000_000 + int(settings.HOME.secret("chain-id")[:7], 16)


def url() -> str:
    if not is_dev():
        return settings.RPC_URL
    try:
        return f"http://{LOOPBACK}:{_borrowed_port.get() or int(port_file().read_text())}"
    except FileNotFoundError:
        raise NodeDown("the dev chain has not been started: run `bardo up`") from None


def label() -> str:
    """The node's name in messages. A provider's URL holds a key, so only its host is shown."""
    return "the dev chain" if is_dev() else f"the node at {urlsplit(url()).hostname}"


def home_chain() -> Chain | None:
    """The chain that this home's tokens are on, which the settings may not leave."""
    chain = Chain.objects.first()
    if chain and chain.is_dev != is_dev():
        remedy = "unset BARDO_RPC_URL" if chain.is_dev else "set BARDO_RPC_URL"
        raise NodeDown(f"this home's tokens are on {chain}: {remedy}, or use another BARDO_HOME")
    return chain


def check_identity(chain_id: int) -> None:
    """Refuse a node that serves any chain but this home's."""
    chain = home_chain()
    expected = dev_chain_id() if is_dev() else chain.chain_id if chain else chain_id
    if chain_id != expected:
        raise NodeDown(f"{label()} answers as chain {chain_id}, and this home is on {expected}")


@contextmanager
def borrow(port: int) -> Iterator[None]:
    """Point this thread, and no other process, at a dev chain on another port."""
    previous = _borrowed_port.set(port)
    try:
        yield
    finally:
        _borrowed_port.reset(previous)
