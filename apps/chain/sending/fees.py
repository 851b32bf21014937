"""What a transaction offers for its gas."""

from typing import NamedTuple

from web3 import Web3

from apps.chain.rpc import endpoint
from apps.chain.sending import rollups

# 0.05 gwei, as on a rollup. Golems pay for dev-chain gas from their paper purses.
DEV_GAS_PRICE_WEI = 50_000_000
# Our longest ordinary call, with room to spare.
USUAL_DATA_BYTES = 600


class Fee(NamedTuple):
    """Wei for each unit of gas."""

    most: int
    tip: int | None  # None on a chain without EIP-1559

    def outbidding(self, old: "Fee") -> "Fee":
        """This fee, raised until nodes will take it in place of `old`. They ask a tenth more."""
        tip = None if self.tip is None else max(self.tip, _raised(old.tip or old.most))
        return Fee(max(self.most, _raised(old.most), tip or 0), tip)

    def without_change(self) -> "Fee":
        """All of it is paid, so a wallet that is being emptied gets no dust back."""
        return self if self.tip is None else Fee(self.most, self.most)


def going_rate(w3: Web3) -> Fee:
    if endpoint.is_dev():
        return Fee(DEV_GAS_PRICE_WEI, DEV_GAS_PRICE_WEI)
    base = w3.eth.get_block("latest").get("baseFeePerGas")
    if base is None:
        return Fee(w3.eth.gas_price, None)
    tip = max(1, w3.eth.max_priority_fee)
    # Twice the base fee outlasts five full blocks in a row.
    return Fee(2 * base + tip, tip)


def most_wei(w3: Web3, gas: int) -> int:
    """The most that a call which takes this much gas can cost just now."""
    return gas * going_rate(w3).most + rollups.most_wei(USUAL_DATA_BYTES, gas)


def _raised(wei: int) -> int:
    return wei + wei // 4 + 1
