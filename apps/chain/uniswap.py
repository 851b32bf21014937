"""One Uniswap v3 pool, of USDC and WETH: its price, its quotes, and the calls that swap in it."""

from decimal import Decimal
from math import isqrt
from typing import NamedTuple, Self

from django.conf import settings
from web3.exceptions import ContractLogicError

from apps.chain import addresses, contracts
from apps.chain.calls import Call
from apps.chain.models import FACTORY, QUOTER, ROUTER, USDC, WETH, ZERO_ADDRESS
from apps.common.errors import Refusal

FEE_TIERS = ("100", "500", "3000", "10000")  # in millionths
MOST_DRIFT = 0.01
_WEI_PER_USDC_UNIT = 10**12  # at a price of one dollar


class Pair(NamedTuple):
    """Amounts of the pool's two tokens, each in its own smallest unit."""

    usdc: int
    weth: int


def fee_tier() -> int:
    if (tier := settings.UNISWAP_FEE.strip()) not in FEE_TIERS:
        raise Refusal(f"BARDO_UNISWAP_FEE is {tier!r}, not one of {', '.join(FEE_TIERS)}")
    return int(tier)


def root_price(dollars: float, usdc: str, weth: str) -> int:
    """As a pool keeps it: the root of its second token's units per unit of the first, in Q96."""
    units, wei = Decimal(dollars).as_integer_ratio()
    wei *= _WEI_PER_USDC_UNIT
    return isqrt((wei << 192) // units if is_first(usdc, weth) else (units << 192) // wei)


def dollar_price(root: int, usdc: str, weth: str) -> float:
    ratio = root**2 / 2**192
    return _WEI_PER_USDC_UNIT * (1 / ratio if is_first(usdc, weth) else ratio)


def check_price(pool_price: float, feed_price: float, *, selling: bool = False) -> None:
    """A pool that is far from the feed is being pushed, or else the feed is wrong.

    Either way, a seller loses nothing by a higher price.
    """
    drift = pool_price / feed_price - 1
    if drift < -MOST_DRIFT or (drift > MOST_DRIFT and not selling):
        raise Refusal(
            f"The pool prices ETH at ${pool_price:,.2f}, which is over {MOST_DRIFT:.0%} from the"
            f" feed's ${feed_price:,.2f}."
        )


class Pool(NamedTuple):
    """Use it inside `access.ready()`."""

    address: str
    usdc: str
    weth: str
    fee: int

    @classmethod
    def find(cls) -> Self:
        usdc, weth, fee = addresses.of(USDC), addresses.of(WETH), fee_tier()
        lookup = "getPool(address,address,uint24)"
        found = contracts.read_address(addresses.of(FACTORY), lookup, usdc, weth, fee)
        if found == ZERO_ADDRESS:
            raise Refusal(f"Uniswap has no pool of this USDC and WETH at the fee tier {fee}.")
        return cls(found, usdc, weth, fee)

    def price(self) -> float:
        """Dollars for one ETH."""
        if not (root := contracts.read_number(self.address, "slot0()")):
            raise Refusal(f"The pool at {self.address} has never been given a price.")
        return dollar_price(root, self.usdc, self.weth)

    def quote(self, token_in: str, amount: int) -> int:
        terms = (token_in, self._other(token_in), amount, self.fee, 0)
        signature = "quoteExactInputSingle((address,address,uint256,uint24,uint160))"
        try:
            return contracts.read_number(addresses.of(QUOTER), signature, terms)
        except ContractLogicError:
            raise Refusal("The pool would not quote it.") from None

    def swap(self, token_in: str, amount: int, *, to: str, least: int, deadline: int) -> Call:
        terms = (token_in, self._other(token_in), self.fee, to, deadline, amount, least, 0)
        return Call.of(
            addresses.of(ROUTER),
            "exactInputSingle((address,address,uint24,address,uint256,uint256,uint256,uint160))",
            terms,
            purpose="Swap",
        )

    def _other(self, token: str) -> str:
        return self.weth if token == self.usdc else self.usdc


def is_first(token: str, other: str) -> bool:
    return int(token, 16) < int(other, 16)
