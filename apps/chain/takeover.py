"""A restored copy's claim to be the one that signs. `fence` says how that works."""

import time
from collections.abc import Callable

from django.db.models import Max
from web3 import Web3

from apps.chain import guards, sync, wallets
from apps.chain.calls import Call
from apps.chain.models import Bookmark, Chain, Priority, Takeover, Transaction, Wallet
from apps.chain.rpc import access, node, receipts
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import fees, outbox
from apps.common.errors import Refusal

PATIENCE_SECONDS = 600
CLAIM_GAS = 60_000
_KEY = "takeover:"


def claim(copy: str) -> Takeover:
    """Returns once the claim is confirmed, and the index has all that other copies did.

    Safe to repeat.
    """
    chain = Chain.current()
    if chain.signing_stopped_at:
        raise Refusal("taking over needs a signature: run `bardo chain resume` first")
    ours = Transaction.objects.exclude(key__startswith=_KEY)
    last_known = ours.aggregate(block=Max("block_number", default=chain.first_block))["block"]
    takeover, _ = Takeover.objects.get_or_create(copy=copy, defaults={"first_block": last_known})
    Chain.objects.update(replaced_at=None)
    catch_up()
    with guards.taking_over():
        act = _send_claim(copy, chain.operator)
    _wait_until(lambda w3: receipts.is_confirmed(w3, act.hash), "its claim is not yet confirmed")
    _wait_until(_others_are_mined, "the copy that it replaces still has transactions on their way")
    takeover.number, takeover.last_block = act.nonce + 1, catch_up()
    takeover.save()
    return takeover


def catch_up() -> int:
    """Index to the head, however long that takes. Returns the block that was reached."""
    with access.ready() as w3:
        head = w3.eth.block_number
    while True:
        sync.sync()
        if (reached := Bookmark.newest_number()) >= head:
            return reached
        time.sleep(sync.POLL_SECONDS)


def _send_claim(copy: str, operator: Wallet) -> Transaction:
    counter = wallets.keep_key(wallets.counting_key())
    key = outbox.key_for_try(f"{_KEY}{copy}")
    if not Transaction.objects.filter(key=key).exists():
        with access.ready() as w3:
            short_wei = 2 * fees.most_wei(w3, CLAIM_GAS) - node.balance_of(counter.address)
        if short_wei > 0:
            funding = Call(counter.address, value_wei=short_wei)
            _see_mined(outbox.key_for_try(f"{_KEY}gas-for-{copy}"), operator, funding)
    # With its name in it, so that two copies cannot both take one transaction for their own.
    return _see_mined(key, counter, Call(counter.address, data=f"0x{copy}"))


def _see_mined(key: str, wallet: Wallet, call: Call) -> Transaction:
    act = sync.send(key, wallet, call, priority=Priority.ESSENTIAL)
    sync.wait_for(act, seconds=PATIENCE_SECONDS)
    if act.state != Transaction.State.MINED:
        raise NodeDown(
            f"this copy has not taken over: transaction {act.hash} is"
            f" {act.complaint or act.state}; stop every other copy, and start again"
        )
    return act


def _others_are_mined(w3: Web3) -> bool:
    """The operator's, which mints, and those of the purses that are in use."""
    chain = Chain.current()
    in_use = Wallet.objects.filter(is_purse=True, transactions__isnull=False).distinct()
    for wallet in (chain.operator, *in_use):
        address = Web3.to_checksum_address(wallet.address)
        if wallet.transactions.filter(state__in=Transaction.OPEN).exists():
            continue  # what waits is our own
        if w3.eth.get_transaction_count(address, "pending") > w3.eth.get_transaction_count(address):
            return False
    return True


def _wait_until(condition: Callable[[Web3], bool], complaint: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        with access.ready() as w3:
            if condition(w3):
                return
        if time.monotonic() > deadline:
            raise NodeDown(f"this copy has not taken over, as {complaint}: start again to go on")
        time.sleep(sync.POLL_SECONDS)
