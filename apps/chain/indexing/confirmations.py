"""How deep a block must lie before the money in it counts. It loads no web3."""

from django.conf import settings

from apps.chain.models import Bookmark, Chain
from apps.chain.rpc import endpoint
from apps.common.errors import Refusal

MOST = 10_000
# Ethereum, and any chain that is not named below.
USUAL = 12
# By chain id, each with its testnet. A rollup's sequencer hardly ever reorgs, so its wait is about
# 12 s, which an x402 client's one request can sit out.
DEPTHS = {
    **dict.fromkeys((8453, 84532, 10, 11155420), 6),  # Base and OP Mainnet
    **dict.fromkeys((42161, 421614), 48),  # Arbitrum
    **dict.fromkeys((137, 80002), 50),  # Polygon
    **dict.fromkeys((31337, 1337), 1),  # anvil, Hardhat and geth --dev, which mine only on demand
}


def depth() -> int:
    """Counting the block itself."""
    if endpoint.is_dev():
        return 1
    chain_id = Chain.objects.values_list("chain_id", flat=True).first()
    return from_setting() or DEPTHS.get(chain_id or 0, USUAL)


def from_setting() -> int | None:
    if not (text := settings.CONFIRMATIONS.strip()):
        return None
    if not (text.isdecimal() and 1 <= int(text) <= MOST):
        raise Refusal(f"BARDO_CONFIRMATIONS is {text!r}, not a number of blocks from 1 to {MOST}")
    return int(text)


def deep_enough(head: int) -> int:
    """The last block that counts, when the chain has reached `head`."""
    return head - depth() + 1


def confirmed_through() -> int:
    """The last indexed block that counts."""
    return deep_enough(Bookmark.newest_number())
