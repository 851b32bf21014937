"""Follows what our contracts emit, whoever caused it, and goes back when the chain does.

A provider's backend that lacks a block answers that it has no logs. So off the dev chain, a block
is settled only once it has been read at least `LONGEST_LAG` after we first saw it.
"""

import logging
import time
from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils import timezone
from web3 import Web3

from apps.chain.indexing import log_index
from apps.chain.models import Bookmark, Chain, Log
from apps.chain.rpc import log_queries, node
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.rpc.polling import LONGEST_LAG
from apps.chain.sending import outbox

logger = logging.getLogger(__name__)

# Progress is stored after each step, so a refusal costs no more than these.
QUERIES_PER_STEP = 8
# Mints share this worker, so a long catching up is taken in parts.
SWEEP_SECONDS = 10
# A reorg deeper than all of these is still mended, by reading everything again.
BOOKMARKS_KEPT = 128


def follow(w3: Web3, head: int, *, to_the_head: bool = True) -> None:
    """Without `to_the_head`, it reads only the blocks that one reading settles."""
    _rewind(w3, head)
    deadline = time.monotonic() + SWEEP_SECONDS
    if to_the_head:
        _repeat(partial(_read_on, w3, head), deadline)
    chain = Chain.current()
    if chain.is_dev or (chain.seen_at and timezone.now() - chain.seen_at < LONGEST_LAG):
        return
    if _repeat(partial(_settle, w3, min(chain.seen_head, head)), deadline):
        Chain.objects.update(seen_head=head, seen_at=timezone.now())


def mend(w3: Web3, first: int, last: int) -> int:
    """Read indexed blocks again, and put right what differs. Returns how many logs did."""
    bookmark = Bookmark.objects.all()[0]
    stored = list(Log.objects.filter(block_number__range=(first, last)))
    found = log_index.read(w3, first, last)
    places = {log.place for log in found}
    # Either reading may be the wrong one, so those blocks are asked for in a way that cannot be.
    for number in {log.block_number for log in stored if log.place not in places}:
        sure = log_index.read_block(w3, node.known_hash(number))
        found = [log for log in found if log.block_number != number] + sure
    places = {log.place for log in found}
    is_same_chain = node.known_hash(bookmark.number) == bookmark.hash
    with transaction.atomic():
        Chain.objects.select_for_update().get()
        if not (is_same_chain and bookmark.still_stands()):
            raise NodeDown("the chain is being reorganised")
        mended = log_index.correct(found, (log for log in stored if log.place not in places))
    if mended:
        logger.warning("Mended %d logs in blocks %d to %d.", mended, first, last)
    return mended


def step_from(first: int, through: int) -> int:
    """The last block of a step that begins at `first`."""
    return min(through, first + QUERIES_PER_STEP * log_queries.span() - 1)


def _repeat(step: Callable[[], bool], deadline: float) -> bool:
    """False if the time ran out first."""
    while step():
        if time.monotonic() > deadline:
            return False
    return True


def _rewind(w3: Web3, head: int) -> None:
    bookmarks = list(Bookmark.objects.all())
    if not bookmarks:
        return
    newest = bookmarks[0]
    if newest.number > head and (timezone.now() - newest.read_at < LONGEST_LAG or w3.eth.syncing):
        return
    reached = (mark for mark in bookmarks if mark.number <= head)
    sound = next((mark for mark in reached if node.known_hash(mark.number) == mark.hash), None)
    if sound == newest:
        return
    with transaction.atomic():
        chain = Chain.objects.select_for_update().get()
        if not _is_newest(newest):
            return
        chain.first_block = min(chain.first_block, head)
        kept = sound.number if sound else chain.first_block - 1
        chain.settled_through = min(chain.settled_through, kept)
        chain.seen_head = min(chain.seen_head, kept)
        chain.save(update_fields=["first_block", "settled_through", "seen_head"])
        log_index.remove_after(kept)
        Bookmark.objects.filter(number__gt=kept).delete()
        outbox.reopen_after(kept)


def _read_on(w3: Web3, through: int) -> bool:
    """Index the next run of blocks. False when there is no more to do for now."""
    previous = Bookmark.objects.first()
    first = previous.number + 1 if previous else Chain.current().first_block
    last = step_from(first, through)
    if last < first or not (last_hash := node.block_hash(last)):
        return False
    if previous and node.block_hash(previous.number) != previous.hash:
        return False
    logs = log_index.read(w3, first, last)
    # Unchanged from before the reading to after it, so no reorg came between.
    if node.block_hash(last) != last_hash:
        return False
    with transaction.atomic():
        Chain.objects.select_for_update().get()
        if not _is_newest(previous):
            return False
        log_index.add(logs)
        Bookmark.objects.create(number=last, hash=last_hash)
        stale = Bookmark.objects.values_list("number", flat=True)[BOOKMARKS_KEPT:]
        Bookmark.objects.filter(number__in=list(stale)).delete()
    return last < through


def _settle(w3: Web3, through: int) -> bool:
    """Read the next run of blocks that are old enough. False when there are none."""
    chain = Chain.current()
    first = max(chain.settled_through + 1, chain.first_block)
    if first > through:
        return False
    if Bookmark.newest_number() >= first:
        last = step_from(first, min(through, Bookmark.newest_number()))
        mend(w3, first, last)
    else:
        _read_on(w3, through)
        if (last := min(through, Bookmark.newest_number())) < first:
            raise NodeDown(f"block {first} could not be read")
    # Unless another worker has gone back since.
    unmoved = Chain.objects.filter(settled_through=chain.settled_through, seen_head__gte=last)
    return bool(unmoved.update(settled_through=last))


def _is_newest(bookmark: Bookmark | None) -> bool:
    """False if another worker has moved the index since we looked."""
    newest = Bookmark.objects.values_list("number", "hash").first()
    return newest == (bookmark and (bookmark.number, bookmark.hash))
