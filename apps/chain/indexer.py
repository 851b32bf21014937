"""Follows what our contracts emit, whoever caused it, and goes back when the chain does."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from functools import cache
from typing import Any

from django.db import transaction
from django.utils import timezone
from web3 import Web3
from web3.exceptions import Web3RPCError
from web3.types import LogReceipt

from apps.chain import contracts, node, outbox
from apps.chain.endpoint import NodeDown
from apps.chain.models import SERIES, Bookmark, Chain, Deployment, Holding, Log
from apps.chain.signals import logs_changed

BLOCKS_PER_STEP = 2000
STEPS_PER_SWEEP = 20
# A reorg deeper than all of these is still mended, by reading everything again.
BOOKMARKS_KEPT = 128
# A node may be this far behind what it has shown us. Past that, its chain has grown shorter.
LONGEST_LAG = timedelta(seconds=20)
# Some nodes cut an answer short without a word, at a multiple of this.
ROUND_COUNT = 50
LARGEST_TOKEN_ID = 2**63 - 1


def follow(w3: Web3, head: int) -> None:
    _rewind(w3, head)
    for _ in range(STEPS_PER_SWEEP):
        if not _step(w3, head):
            return


def read_logs(w3: Web3, first: int, last: int) -> list[Log]:
    """Our contracts' logs in these blocks, in order and unsaved."""
    deployments = {
        each.address: each for each in Deployment.objects.filter(name__in=contracts.NAMES)
    }
    if not deployments:
        return []
    series = contracts.address_of(SERIES)
    time_of = cache(_block_time)
    return [
        _decode(deployments[raw["address"]], raw, time_of(raw["blockNumber"]), series)
        for raw in fetch_logs(w3, list(deployments), first, last)
    ]


def sum_up(logs: Iterable[Log]) -> dict[int, Holding]:
    """The holdings, unsaved, that a token's whole history comes to."""
    holdings: dict[int, Holding] = {}
    for log in logs:
        if log.contract.name != SERIES or log.token_id is None:
            continue
        holding = holdings.setdefault(log.token_id, Holding(token_id=log.token_id))
        match log.name:
            case "Transfer":
                holding.holder = log.arguments["to"]
            case "Minted":
                holding.creator = log.arguments["creator"]
                holding.minted_uri = holding.uri = log.arguments["uri"]
            case "Revised":
                holding.uri = log.arguments["uri"]
    return holdings


def _rewind(w3: Web3, head: int) -> None:
    bookmarks = list(Bookmark.objects.all())
    if not bookmarks:
        return
    newest = bookmarks[0]
    if newest.number > head and (timezone.now() - newest.read_at < LONGEST_LAG or w3.eth.syncing):
        return
    reached = (mark for mark in bookmarks if mark.number <= head)
    sound = next((mark for mark in reached if node.block_hash(mark.number) == mark.hash), None)
    if sound == newest:
        return
    with transaction.atomic():
        chain = Chain.objects.select_for_update().get()
        if not _is_newest(newest):
            return
        chain.first_block = min(chain.first_block, head)
        chain.save(update_fields=["first_block"])
        kept = sound.number if sound else chain.first_block - 1
        lost = list(Log.objects.filter(block_number__gt=kept))
        Log.objects.filter(block_number__gt=kept).delete()
        Bookmark.objects.filter(number__gt=kept).delete()
        _refresh(lost)
        outbox.reopen_after(kept)


def _step(w3: Web3, head: int) -> bool:
    """Index the next run of blocks. False when there is no more to do for now."""
    previous = Bookmark.objects.first()
    first = previous.number + 1 if previous else Chain.current().first_block
    last = min(head, first + BLOCKS_PER_STEP - 1)
    if last < first or not (last_hash := node.block_hash(last)):
        return False
    if previous and node.block_hash(previous.number) != previous.hash:
        return False
    logs = read_logs(w3, first, last)
    # Unchanged from before the reading to after it, so no reorg came between.
    if node.block_hash(last) != last_hash:
        return False
    with transaction.atomic():
        Chain.objects.select_for_update().get()
        if not _is_newest(previous):
            return False
        Log.objects.bulk_create(logs)
        _refresh(logs)
        Bookmark.objects.create(number=last, hash=last_hash)
        stale = Bookmark.objects.values_list("number", flat=True)[BOOKMARKS_KEPT:]
        Bookmark.objects.filter(number__in=list(stale)).delete()
    return last < head


def _is_newest(bookmark: Bookmark | None) -> bool:
    """False if another worker has moved the index since we looked."""
    newest = Bookmark.objects.values_list("number", "hash").first()
    return newest == (bookmark and (bookmark.number, bookmark.hash))


def fetch_logs(
    w3: Web3, addresses: list[Any], first: int, last: int, topics: Sequence[Any] = ()
) -> Iterator[LogReceipt]:
    """Nodes cap a query by range or by count, in words of their own, so any refusal halves it."""
    span = last - first + 1
    while first <= last:
        end = min(last, first + span - 1)
        try:
            logs = w3.eth.get_logs(
                {"address": addresses, "fromBlock": first, "toBlock": end, "topics": topics}
            )
        except (Web3RPCError, NodeDown):
            if end == first:
                raise
        else:
            if end == first or not logs or len(logs) % ROUND_COUNT:
                yield from logs
                first = end + 1
                continue
        span = (end - first + 1) // 2


def _block_time(number: int) -> int:
    if block := node.call("eth_getBlockByNumber", hex(number), False):
        return int(block["timestamp"], 16)
    raise NodeDown(f"block {number} went away while it was being read")


def _decode(contract: Deployment, raw: LogReceipt, time: int, series: str) -> Log:
    event = contracts.decode_log(contract.name, raw)
    arguments = {name: _storable(value) for name, value in event["args"].items()}
    token_id = arguments.get("tokenId", arguments.get("_tokenId"))
    if arguments.get("_originContract", arguments.get("_contractAddress", series)) != series:
        token_id = None  # of some other collection
    return Log(
        block_number=raw["blockNumber"],
        position=raw["logIndex"],
        time=time,
        transaction_hash=raw["transactionHash"].to_0x_hex(),
        contract=contract,
        name=event["event"],
        token_id=token_id if token_id and token_id <= LARGEST_TOKEN_ID else None,
        arguments=arguments,
    )


def _storable(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.hex()
    # PostgreSQL refuses a NUL in text, and one bad log would stop the index for good.
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value


def _refresh(changed: list[Log]) -> None:
    token_ids = {log.token_id for log in changed if log.token_id}
    history = Log.objects.filter(token_id__in=token_ids).select_related("contract")
    Holding.objects.filter(token_id__in=token_ids).delete()
    Holding.objects.bulk_create(sum_up(history).values())
    logs_changed.send(Log, logs=changed)
