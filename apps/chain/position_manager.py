"""Uniswap's NonfungiblePositionManager, which keeps each range in a pool as an NFT."""

from collections.abc import Iterator
from contextlib import suppress
from math import log
from typing import NamedTuple

from eth_abi.abi import decode
from web3 import Web3
from web3.exceptions import ContractLogicError
from web3.types import BlockIdentifier, TxReceipt

from apps.chain import contracts, token_logs, uniswap
from apps.chain.calls import Call
from apps.chain.models import ZERO_ADDRESS
from apps.chain.uniswap import Pair, Pool
from apps.common.errors import Refusal

_POOL_MINT = Web3.keccak(text="Mint(address,address,int24,int24,uint128,uint256,uint256)")
_DECREASE = Web3.keccak(text="DecreaseLiquidity(uint256,uint128,uint256,uint256)")
_TICK = log(1.0001)
_EVERYTHING = 2**128 - 1
# Anyone can send a wallet NFTs, and each costs two requests to look at.
MOST_LISTED = 100


class NoSuchPosition(Refusal):
    pass


class Ticks(NamedTuple):
    lower: int
    upper: int

    @classmethod
    def nearest(cls, pool: Pool, lower: float, upper: float) -> "Ticks":
        """The usable ticks for these prices in dollars. Use it inside `access.ready()`."""
        spacing = contracts.read_number(pool.address, "tickSpacing()")
        roots = (uniswap.root_price(price, pool.usdc, pool.weth) for price in (lower, upper))
        low, high = sorted(round(2 * log(root / 2**96) / _TICK / spacing) for root in roots)
        return cls(low * spacing, max(high, low + 1) * spacing)

    def prices(self, usdc: str, weth: str) -> tuple[float, float]:
        """In dollars, the lower first."""
        roots = (int(1.0001 ** (tick / 2) * 2**96) for tick in self)
        lower, upper = sorted(uniswap.dollar_price(root, usdc, weth) for root in roots)
        return lower, upper


class Position(NamedTuple):
    token_id: int
    ticks: Ticks
    liquidity: int


class PositionManager(NamedTuple):
    """Ask it things inside `access.ready()`."""

    address: str
    usdc: str
    weth: str

    def mint(
        self, fee: int, ticks: Ticks, most: Pair, *, least: Pair, to: str, deadline: int
    ) -> Call:
        tokens = sorted((self.usdc, self.weth), key=lambda token: int(token, 16))
        terms = (*tokens, fee, *ticks, *self._ordered(most), *self._ordered(least), to, deadline)
        types = "address,address,uint24,int24,int24,uint256,uint256,uint256,uint256,address,uint256"
        return Call.of(self.address, f"mint(({types}))", terms, purpose="Open a range")

    def close(self, position: Position, *, least: Pair, to: str, deadline: int) -> Call:
        """In one transaction, so that a range is never half closed."""
        token_id = position.token_id
        steps = {
            "decreaseLiquidity((uint256,uint128,uint256,uint256,uint256))": (
                (token_id, position.liquidity, *self._ordered(least), deadline)
            ),
            "collect((uint256,address,uint128,uint128))": (token_id, to, _EVERYTHING, _EVERYTHING),
            "burn(uint256)": token_id,
        }
        calls = [Call.of(self.address, *step, purpose="") for step in steps.items()]
        encoded = [bytes.fromhex(call.data[2:]) for call in calls]
        return Call.of(self.address, "multicall(bytes[])", encoded, purpose="Close a range")

    def transfer(self, token_id: int, *, holder: str, to: str) -> Call:
        signature = "transferFrom(address,address,uint256)"
        return Call.of(self.address, signature, holder, to, token_id, purpose="Send a range")

    def position(self, token_id: int) -> Position:
        try:
            answer = contracts.read(self.address, "positions(uint256)", token_id)
        except ContractLogicError:
            raise NoSuchPosition(f"Uniswap has no position {token_id}.") from None
        tokens = {
            Web3.to_checksum_address(each)
            for each in decode(["address"] * 2, answer[2 * 32 : 4 * 32])
        }
        if tokens != {self.usdc, self.weth}:
            raise NoSuchPosition(f"Uniswap's position {token_id} is in other tokens.")
        lower, upper, liquidity = decode(["int24", "int24", "uint128"], answer[5 * 32 : 8 * 32])
        return Position(token_id, Ticks(lower, upper), liquidity)

    def holder_of(self, token_id: int, block: BlockIdentifier | None = None) -> str:
        """The zero address once it is burned."""
        try:
            holder = contracts.read_number(self.address, "ownerOf(uint256)", token_id, block=block)
        except ContractLogicError:
            return ZERO_ADDRESS
        return Web3.to_checksum_address(f"{holder:#042x}")

    def positions_of(self, holder: str) -> Iterator[Position]:
        """Those with some of this USDC or WETH in them, among its first NFTs."""
        held = contracts.read_number(self.address, "balanceOf(address)", holder)
        for index in range(min(held, MOST_LISTED)):
            signature = "tokenOfOwnerByIndex(address,uint256)"
            with suppress(NoSuchPosition):
                position = self.position(
                    contracts.read_number(self.address, signature, holder, index)
                )
                if position.liquidity:
                    yield position

    def opened_in(self, receipt: TxReceipt, holder: str) -> Position | None:
        """What a transaction of the holder's own opened."""
        token_id = next(token_logs.nfts(receipt, self.address, ZERO_ADDRESS, holder), None)
        mint = next((log for log in receipt["logs"] if log["topics"][:1] == [_POOL_MINT]), None)
        if token_id is None or mint is None:
            return None
        ticks = Ticks(*(int.from_bytes(topic, signed=True) for topic in mint["topics"][2:]))
        return Position(token_id, ticks, int.from_bytes(mint["data"][32:64]))

    def principal_in(self, receipt: TxReceipt) -> Pair | None:
        """What a transaction took out of a range, apart from its fees. None if it closed none."""
        for each in receipt["logs"]:
            if each["address"] == self.address and each["topics"][:1] == [_DECREASE]:
                _, first, second = decode(["uint128", "uint256", "uint256"], each["data"])
                return Pair(*self._ordered(Pair(first, second)))
        return None

    def _ordered(self, amounts: Pair) -> tuple[int, int]:
        """From USDC first to the pool's order, or back."""
        usdc, weth = amounts
        return (usdc, weth) if uniswap.is_first(self.usdc, self.weth) else (weth, usdc)
