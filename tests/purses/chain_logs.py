"""A wallet's whole history by the chain's own logs, with nothing from the portal's books."""

from collections import Counter

from web3 import Web3

TRANSFER = Web3.keccak(text="Transfer(address,address,uint256)").to_0x_hex()


def flows(w3, wallet):
    """What it gained, by token and by the other party. An NFT counts as one."""
    found, topic = Counter(), f"0x{wallet[2:].lower():0>64}"
    for sign, topics in ((-1, [TRANSFER, topic]), (1, [TRANSFER, None, topic])):
        for log in w3.eth.get_logs({"fromBlock": 0, "topics": topics}):
            other = Web3.to_checksum_address(log["topics"][1 if sign > 0 else 2][-20:])
            found[log["address"], other] += sign * (
                int.from_bytes(log["data"]) if log["data"] else 1
            )
    return found


def left_over(found):
    """By token, of those that did not all leave."""
    left = Counter()
    for (token, _), amount in found.items():
        left[token] += amount
    return {token: amount for token, amount in left.items() if amount}
