"""What a contract may take from a purse: exactly what an order needs, and nothing after it."""

from apps.chain import contracts, sync
from apps.chain.calls import Call
from apps.chain.rpc import access
from apps.purses.models import Purse


def of(purse: Purse, token: str, spender: str) -> int:
    with access.ready():
        parties = purse.wallet.address, spender
        return contracts.read_number(token, "allowance(address,address)", *parties)


def set_to(purse: Purse, token: str, spender: str, amount: int) -> bool:
    """True if it had to, and so the books are about to move."""
    if of(purse, token, spender) == amount:
        return False
    call = Call.of(token, "approve(address,uint256)", spender, amount, purpose="")
    sync.send(purse.key("allow", f"{purse.movement_count}-{token}"), purse.wallet, call)
    return True
