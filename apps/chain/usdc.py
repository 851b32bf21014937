"""This portal's USDC. Amounts are its own units, which are micro-USD. It loads no web3."""

from apps.chain import addresses
from apps.chain.calls import Call
from apps.chain.models import USDC, Chain, Dispatch
from apps.chain.rpc import node_query
from apps.chain.sending import dispatch
from apps.common.errors import Refusal


def address() -> str:
    """Raises `Refusal` if this portal has none."""
    return addresses.of(USDC)


def is_practice() -> bool:
    """Whether it is the portal's own DevUSDC, which is worth nothing."""
    return not addresses.given(USDC)


def balance_of(holder: str) -> int:
    """Raises `NodeDown`."""
    call = Call.of(address(), "balanceOf(address)", holder, purpose="")
    return node_query.ask("eth_call", {"to": call.to, "data": call.data}, "latest")


def transfer(to: str, amount: int, *, purpose: str = "Send USDC") -> Call:
    return Call.of(address(), "transfer(address,uint256)", to, amount, purpose=purpose)


def faucet(*, key: str, to: str, amount: int) -> Dispatch:
    """Give any address practice USDC, once for each `key`."""
    if not is_practice():
        raise Refusal("USDC on this portal is real, so there is no faucet.")
    gift = Call.of(address(), "mint(address,uint256)", to, amount, purpose="Give practice USDC")
    return dispatch.send(key=key, wallet=Chain.current().operator, calls=[gift])
