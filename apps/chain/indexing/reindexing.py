"""Reading the chain again, to mend what a faulty node left in the index and the outbox."""

from typing import NamedTuple

from tqdm import tqdm

from apps.chain import sync
from apps.chain.indexing import indexer
from apps.chain.models import Bookmark, Chain, Transaction
from apps.chain.rpc import access, receipts
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import outbox
from apps.common.errors import Refusal


class Mended(NamedTuple):
    first_block: int
    last_block: int
    logs: int
    transactions: int


def reindex(first: int = 0) -> Mended:
    """It may run beside the portal, and changes only what differs."""
    sync.sync()
    first = at = max(first, Chain.current().first_block)
    last, logs = Bookmark.objects.all()[0].number, 0
    if first > last:
        raise Refusal(f"the index has reached block {last}, so it cannot start again at {first}")
    try:
        with tqdm(total=last - first + 1, unit=" blocks", disable=None, leave=False) as progress:
            while at <= last:
                end = indexer.step_from(at, last)
                with access.ready() as w3:
                    logs += indexer.mend(w3, at, end)
                progress.update(end - at + 1)
                at = end + 1
    except NodeDown as outage:
        raise NodeDown(f"{outage}; go on with `bardo chain reindex --from {at}`") from outage
    return Mended(first, last, logs, _close_again(first))


def _close_again(first: int) -> int:
    """Those that were closed on a receipt whose block never became part of the chain."""
    closed = Transaction.objects.filter(block_number__gte=first)
    with access.ready() as w3:
        wrong = [
            act.pk
            for act in closed.defer("data")
            if (receipt := receipts.sealed(w3, act.hash))
            and receipt["blockHash"].to_0x_hex() != act.block_hash
        ]
    outbox.reopen(closed.filter(pk__in=wrong))
    sync.sync()
    return len(wrong)
