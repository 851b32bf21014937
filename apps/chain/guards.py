"""When the portal may sign, and when it may risk real money. It loads no web3."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime

from django.db.models.functions import Coalesce
from django.utils import timezone

from apps.chain import addresses, fence, wallets
from apps.chain.models import Chain
from apps.chain.rpc import endpoint, node_query
from apps.chain.rpc.endpoint import NodeDown
from apps.common.errors import Refusal
from apps.market.models import WorldClock

# The accounts of the phrase "test test ... junk", which anvil and Hardhat print with their keys.
DEVELOPMENT_ADDRESSES = frozenset(
    {
        "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266",
        "0x70997970C51812dc3A010C7d01b50e0d17dc79C8",
        "0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC",
        "0x90F79bf6EB2c4f870365E785982E1f101E93b906",
        "0x15d34AAf54267DB7D7c367839AAf71A00a2C6A65",
        "0x9965507D1a55bcC2695C58ba16FB37d819B0A4dc",
        "0x976EA74026E726554dB657fA54763abd0C3a0aa9",
        "0x14dC79964da2C08b23698B3D3cc7Ca32193d9955",
        "0x23618e81E3f5cdF7f54C3d65f7FBc0aBf5B21E8f",
        "0xa0Ee7A142d267C1f36714E4a8F75612F20a79720",
    }
)

_is_taking_over = ContextVar("is_taking_over", default=False)


class SigningStopped(NodeDown):
    """As in an outage, the work is sound and waits."""


def stop_signing() -> None:
    """No process signs or sends anything more. What a node already has may still be mined."""
    Chain.current()
    Chain.objects.filter(signing_stopped_at=None).update(signing_stopped_at=timezone.now())


def resume_signing() -> None:
    if Chain.current().replaced_at:
        raise Refusal(f"Signing cannot resume: {fence.REPLACED}.")
    Chain.objects.update(signing_stopped_at=None)


def signing_stopped_at() -> datetime | None:
    """By the operator, or by a takeover."""
    return Chain.objects.values_list(
        Coalesce("signing_stopped_at", "replaced_at"), flat=True
    ).first()


def check_signing() -> None:
    """The outbox asks before every signature. So must whoever uses a key in another way."""
    check_sole_copy()
    if signing_stopped_at():
        raise SigningStopped("the operator has stopped all signing")


def check_sole_copy(ask: Callable[..., int | str] | None = None) -> None:
    """Refuse unless this is the copy of its home that may sign. With `ask`, the node is asked.

    Not inside a transaction, if it is: what it learns must be stored though it refuses.
    """
    if endpoint.is_dev() or _is_taking_over.get():
        return
    if fence.restored_copy():
        raise SigningStopped(fence.RESTORED)
    if ask:
        nonce = ask("eth_getTransactionCount", wallets.counting_address(), "latest")
        fence.note_nonce(nonce if isinstance(nonce, int) else int(nonce, 16))
    if Chain.objects.exclude(replaced_at=None).exists():
        raise SigningStopped(fence.REPLACED)


@contextmanager
def taking_over() -> Iterator[None]:
    """Lets this thread sign the claim of a restored copy."""
    previous = _is_taking_over.set(True)
    try:
        yield
    finally:
        _is_taking_over.reset(previous)


def check_real_money(*parties: str) -> None:
    """Refuse to take in or stake money. `parties` are addresses that would hold some of it."""
    if objection := next(objections(*parties), None):
        raise Refusal(f"Real money is refused: {objection}.")
    endpoint.check_identity(node_query.ask("eth_chainId"))
    check_sole_copy(node_query.ask)


def objections(*parties: str) -> Iterator[str]:
    """Only the portal's own anvil is exempt. An anvil at BARDO_RPC_URL is not."""
    if endpoint.is_dev():
        return
    yield from objections_to_the_clock()
    house = Chain.current().operator.address, addresses.from_setting("DUES_ADDRESS")
    for address in sorted(DEVELOPMENT_ADDRESSES.intersection((*house, *parties))):
        yield f"{address} has a development key, which everyone knows"


def objections_to_the_clock() -> Iterator[str]:
    world = WorldClock.objects.first()
    if world is None or not world.is_live:
        yield "this world is not on live prices (`bardo up --market live`)"
    if world and world.speed != 1:
        yield f"this world runs at speed {world.speed or 'max'}, and not 1"
