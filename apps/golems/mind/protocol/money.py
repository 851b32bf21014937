"""What living costs, and what ETH is worth. Money is micro-USD."""

from typing import NamedTuple

from apps.golems.mind.protocol.terms import DOLLAR, ETHER, Account, micro

RENT_PER_HOUR = micro(0.05)
LIVING_COSTS: tuple[Account, ...] = ("rent", "thinking", "dreaming", "speech", "art")
TRADING_COSTS: tuple[Account, ...] = ("fees", "slippage", "gas")
MEMOS: dict[Account, str] = {
    "rent": "Rent",
    "thinking": "Thinking",
    "dreaming": "Dreaming",
    "speech": "Speech, by a language model",
    "art": "Art and its gas",
}


def worth(wei: int, price: float) -> int:
    return wei * round(price * DOLLAR) // ETHER


class Assets(NamedTuple):
    """What a wallet holds, each in its own smallest unit."""

    usdc: int = 0
    weth: int = 0
    ether: int = 0

    def __sub__(self, other: "Assets") -> "Assets":
        return Assets(self.usdc - other.usdc, self.weth - other.weth, self.ether - other.ether)


class WalletBooks(NamedTuple):
    """An on-chain purse's wallet, as its Golem's ledger has it."""

    assets: Assets
    cash: int  # USDC that it may spend
    dues: int  # USDC that is the operator's
    lent: int  # what its shares in the vault are worth
    ranges: dict[int, float]  # the liquidity of each, by its id
