"""A purse pays its own gas, in ether. When it is short, the operator sells it some for USDC."""

from contextlib import suppress

from web3 import Web3

from apps.chain import access, fees, sync
from apps.chain.calls import Call
from apps.chain.endpoint import NodeDown
from apps.chain.models import Chain
from apps.common.errors import Refusal
from apps.golems.mind.purse import worth
from apps.purses import books, statement
from apps.purses.models import Purse

TRANSFER = 100_000
SWAP = 300_000  # with its allowance


class TooPoor(Refusal):
    pass


def price_wei(gas: int) -> int:
    """The most that it can cost."""
    with access.ready() as w3:
        return gas * fees.going_rate(w3).most


def top_up(purse: Purse, gas: int, *, insist: bool = False) -> bool:
    """True if it had to, and so the books have moved. With `insist`, even if it cannot pay."""
    needed_wei = price_wei(gas)
    with access.ready() as w3:
        held_wei = w3.eth.get_balance(Web3.to_checksum_address(purse.wallet.address))
    if held_wei >= needed_wei:
        return False
    wei = 2 * needed_wei - held_wei
    if not insist and worth(wei, books.feed_price()) > books.standing(purse).cash:
        raise TooPoor("The USDC would not pay for the gas: send the wallet a little ether.")
    earlier = statement.transactions_of(purse).exclude(wallet=purse.wallet).count()
    key, gift = purse.key("top-up", f"{earlier + 1}"), Call(purse.wallet.address, value_wei=wei)
    try:
        sync.carry_out(key, Chain.current().operator, gift)
    except NodeDown:
        raise
    except Refusal as refusal:
        raise Refusal(
            f"The operator cannot supply gas ({refusal}): send the wallet a little ether."
        ) from refusal
    return True


def rescue(purse: Purse) -> None:
    """When the base fee has leapt, the outbox can raise a fee only if the wallet can pay it."""
    stuck = list(statement.undecided(purse).defer("data"))
    if stuck and all(act.wallet_id == purse.wallet_id for act in stuck):
        with suppress(Refusal):
            top_up(purse, sum(act.gas_limit for act in stuck))
