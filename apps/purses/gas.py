"""A purse pays its own gas, in ether. When it is short, the operator sells it some for USDC."""

from contextlib import suppress

from apps.chain import sync
from apps.chain.calls import Call
from apps.chain.models import Chain, Priority
from apps.chain.rpc import access, node
from apps.chain.rpc.endpoint import NodeDown
from apps.chain.sending import fees, gas_budget, signer
from apps.common.errors import Refusal
from apps.golems.mind.protocol.money import worth
from apps.purses import books, reconciling
from apps.purses.models import Arrival, Purse

TRANSFER = 100_000
NFT_TRANSFER = 200_000
# Each with its allowances. A vault may have to go through several markets.
SWAP = 300_000
LENDING = 600_000
OPENING = 900_000
CLOSING = 400_000


class TooPoor(Refusal):
    pass


class OperatorShort(NodeDown):
    """What is an owner's waits for the operator's gas, and is never given up for want of it."""


def price_wei(gas: int) -> int:
    """The most that it can cost."""
    with access.ready() as w3:
        return fees.most_wei(w3, gas)


def cost(gas: int) -> int:
    """The most that it can cost, in micro-USD."""
    return worth(price_wei(gas), books.feed_price())


def needed_by(purse: Purse, call: Call) -> int:
    """For a call into someone else's contract, which no fixed figure can cover."""
    return signer.with_margin(signer.try_call(purse.wallet, call))


def top_up(purse: Purse, gas: int, priority: str = Priority.USUAL, *, insist: bool = False) -> bool:
    """True if it had to, and so the books have moved. With `insist`, even if it cannot pay."""
    needed_wei = price_wei(gas)
    with access.ready():
        held_wei = node.balance_of(purse.wallet.address) - Arrival.total(purse.arrivals.all()).ether
    if held_wei >= needed_wei:
        return False
    wei = 2 * needed_wei - held_wei
    if not insist and worth(wei, books.feed_price()) > books.balances(purse).cash + purse.lent:
        raise TooPoor("The USDC would not pay for the gas: send the wallet a little ether.")
    earlier = reconciling.transactions_of(purse).exclude(wallet=purse.wallet).count()
    key, gift = purse.key("top-up", f"{earlier + 1}"), Call(purse.wallet.address, value_wei=wei)
    try:
        sync.carry_out(key, Chain.current().operator, gift, priority=priority)
    except NodeDown:
        raise
    except Refusal as refusal:
        waits = priority == Priority.ESSENTIAL and isinstance(refusal, gas_budget.NotEnoughGas)
        message = f"The operator cannot supply gas ({refusal}): send the wallet a little ether."
        raise (OperatorShort if waits else Refusal)(message) from refusal
    return True


def rescue(purse: Purse) -> None:
    """When the base fee has leapt, the outbox can raise a fee only if the wallet can pay it."""
    stuck = list(reconciling.undecided(purse).defer("data"))
    if stuck and all(act.wallet_id == purse.wallet_id for act in stuck):
        with suppress(Refusal):
            top_up(purse, sum(act.gas_limit for act in stuck), Priority.ESSENTIAL)
