"""What a contract may take from a purse: exactly what an order needs, and nothing after it."""

from django.utils import timezone

from apps.chain import addresses, contracts, sync
from apps.chain.calls import Call
from apps.chain.models import MANAGER, Transaction
from apps.chain.rpc import access, polling
from apps.chain.rpc.endpoint import NodeDown
from apps.common.errors import Refusal
from apps.purses.models import Purse

Grant = tuple[str, str]  # a token, and a contract that may take it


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


def revoke(purse: Purse, grants: list[Grant]) -> bool:
    """True if it had to. A paused token refuses, and that holds up nothing."""
    has_sent = False
    for token, spender in grants:
        try:
            has_sent |= bool(spender) and set_to(purse, token, spender, 0)
        except NodeDown:
            raise
        except Refusal:
            pass
    return has_sent


def revoke_after_reorg(purse: Purse) -> bool:
    """An order that is undone gives back the allowance that it had used up."""
    undone = purse.movements.filter(
        reason__in=("vault", "range"),
        transaction__state__in=Transaction.FAILED,
        created_at__gt=timezone.now() - polling.CLOSE_WATCH,
    )
    return undone.exists() and revoke(purse, of_vault(purse) + of_manager(purse))


def of_vault(purse: Purse) -> list[Grant]:
    return [(purse.usdc_token, purse.vault_token)]


def of_manager(purse: Purse) -> list[Grant]:
    return [(token, addresses.find(MANAGER)) for token in (purse.usdc_token, purse.weth_token)]
