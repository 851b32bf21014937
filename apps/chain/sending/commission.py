"""Moving the Bazaar's fees and commission out of the operator's hot wallet."""

from apps.chain import addresses, guards, usdc
from apps.chain.amounts import in_eth
from apps.chain.models import USDC, Chain, Dispatch, Priority, Wallet
from apps.chain.rpc import access, node
from apps.chain.sending import dispatch, gas_budget, treasury
from apps.common.errors import Refusal

_KEY = "earnings:"


def sweep(*, to: str, keep_wei: int | None = None) -> list[Dispatch]:
    """Its USDC, and its ether over `keep_wei`, which by default is a day's gas cap.

    While an earlier sweep is on its way, that one is returned and no other is made.
    """
    chain = Chain.current()
    if chain.is_dev:
        raise Refusal("the dev chain's ether is worthless, and stands behind the paper purses")
    if to in guards.DEVELOPMENT_ADDRESSES or Wallet.objects.filter(address=to).exists():
        raise Refusal(f"{to} is not a wallet whose key only you hold")
    guards.check_signing()
    earlier = chain.operator.dispatches.filter(key__startswith=_KEY).order_by("pk")
    if pending := list(earlier.filter(state=Dispatch.State.PENDING)):
        return pending
    keep_wei = gas_budget.daily_cap_wei() if keep_wei is None else keep_wei
    with access.ready():
        held_wei = node.balance_of(chain.operator.address)
    key, sweeps = f"{_KEY}{earlier.count()}", []
    if addresses.find(USDC) and (units := usdc.balance_of(chain.operator.address)):
        calls, priority = [usdc.transfer(to, units)], Priority.ESSENTIAL
        sweeps.append(
            dispatch.send(key=f"{key}:usdc", wallet=chain.operator, calls=calls, priority=priority)
        )
    if held_wei > keep_wei:
        most_wei = held_wei - keep_wei
        sweeps.append(treasury.sweep(key=key, wallet=chain.operator, to=to, most_wei=most_wei))
    if not sweeps:
        raise Refusal(f"the wallet holds {in_eth(held_wei)}, and is to keep {in_eth(keep_wei)}")
    return sweeps
