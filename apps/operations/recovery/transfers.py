"""Reading what went in and out of some wallets, from a token's logs."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from web3 import Web3

from apps.chain.rpc import log_queries
from apps.chain.token_logs import TRANSFER_TOPIC

# Providers limit how many values a topic may have.
ADDRESSES_PER_QUERY = 100


class TransferLog(NamedTuple):
    block_number: int
    position: int
    transaction_hash: str
    token: str
    sender: str
    receiver: str
    amount: int


def touching(
    w3: Web3, addresses: Collection[str], tokens: Sequence[str], first: int, last: int
) -> list[TransferLog]:
    """In the order of the chain."""
    found, waiting = set(), sorted(addresses)
    for start in range(0, len(waiting), ADDRESSES_PER_QUERY):
        some = [f"0x{each[2:].lower():0>64}" for each in waiting[start:][:ADDRESSES_PER_QUERY]]
        for parties in ([some], [None, some]):
            found |= set(_read(w3, tokens, first, last, parties))
    return sorted(found)


def _read(
    w3: Web3, tokens: Sequence[str], first: int, last: int, parties: Sequence[object]
) -> Iterator[TransferLog]:
    topics = [TRANSFER_TOPIC.to_0x_hex(), *parties]
    for log in log_queries.fetch(w3, list(tokens), first, last, topics):
        sender, receiver = (Web3.to_checksum_address(topic[-20:]) for topic in log["topics"][1:3])
        yield TransferLog(
            log["blockNumber"],
            log["logIndex"],
            log["transactionHash"].to_0x_hex(),
            log["address"],
            sender,
            receiver,
            int.from_bytes(log["data"]) if log["data"] else 1,  # an NFT's has none
        )
