"""Asking a node for logs, in ranges as wide as it allows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from web3 import Web3
from web3.exceptions import Web3RPCError
from web3.types import LogReceipt

from apps.chain.rpc import endpoint
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.rpc.transport import Unreachable

# Providers' limits are round numbers, so one of these is just within each.
SPANS = (2000, 1000, 500, 100, 50, 10, 5, 2, 1)
# A refusal may have been a passing one, so after this many answers a wider range is tried again.
WIDEN_AFTER = 50
# Some nodes cut an answer short without a word, at a multiple of this.
ROUND_COUNT = 50


@dataclass
class _Limit:
    span: int = SPANS[0]
    answers: int = 0


_limits: defaultdict[str, _Limit] = defaultdict(_Limit)


def span() -> int:
    """The most blocks that this node is known to take in one query."""
    return _limits[endpoint.url()].span


def fetch(
    w3: Web3, addresses: list[Any], first: int, last: int, topics: Sequence[Any] = ()
) -> Iterator[LogReceipt]:
    while first <= last:
        logs, end = _fetch_some(w3, addresses, first, min(last, first + span() - 1), topics)
        yield from logs
        first = end + 1


def _fetch_some(
    w3: Web3, addresses: list[Any], first: int, last: int, topics: Sequence[Any]
) -> tuple[list[LogReceipt], int]:
    """The logs of as many of these blocks as the node gives, and the last of those blocks."""
    was_refused = False
    while True:
        width = last - first + 1
        try:
            logs = w3.eth.get_logs(
                {"address": addresses, "fromBlock": first, "toBlock": last, "topics": topics}
            )
        except (Web3RPCError, NodeDown) as error:
            # Nodes cap a query by range or by count, each in words of its own.
            if width == 1 or isinstance(error, Unreachable):
                raise
            was_refused = True
        else:
            if width == 1 or not logs or len(logs) % ROUND_COUNT:
                _learn(width, was_refused)
                return logs, last
        last = first + next(each for each in SPANS if each < width) - 1


def _learn(width: int, was_refused: bool) -> None:
    limit = _limits[endpoint.url()]
    if was_refused:
        limit.span, limit.answers = width, 0
    elif width == limit.span < SPANS[0]:
        limit.answers += 1
        if limit.answers >= WIDEN_AFTER:
            limit.span, limit.answers = SPANS[SPANS.index(width) - 1], 0
