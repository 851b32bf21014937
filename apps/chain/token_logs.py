"""What a receipt says that tokens did."""

from collections.abc import Iterator

from web3 import Web3
from web3.types import TxReceipt

TRANSFER_TOPIC = Web3.keccak(text="Transfer(address,address,uint256)")


def flow(receipt: TxReceipt, token: str, holder: str) -> int:
    """How much of an ERC-20 the holder gained, or is negative for what it lost."""
    net, ours = 0, int(holder, 16)
    for (sender, receiver, *_), amount in _transfers(receipt, token):
        net += amount * ((receiver == ours) - (sender == ours))
    return net


def nfts(receipt: TxReceipt, token: str, sender: str, receiver: str | None = None) -> Iterator[int]:
    """The ids of an ERC-721 that went from `sender`: to `receiver`, or else to anyone."""
    for (source, target, token_id), _ in _transfers(receipt, token):
        if source == int(sender, 16) and (receiver is None or target == int(receiver, 16)):
            yield token_id


def _transfers(receipt: TxReceipt, token: str) -> Iterator[tuple[list[int], int]]:
    for log in receipt["logs"]:
        if log["address"] == token and log["topics"][:1] == [TRANSFER_TOPIC]:
            yield (
                [int.from_bytes(topic) for topic in log["topics"][1:]],
                int.from_bytes(log["data"]),
            )
