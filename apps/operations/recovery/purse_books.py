"""Booking what another copy did with the purses that the backup has.

From balances alone, dues that it paid would look like a loss, and would still be owed.
"""

from collections.abc import Iterator
from itertools import groupby

from django.db import transaction
from web3 import Web3

from apps.bazaar.collectors.wallets import addresses_of
from apps.chain import addresses, purse_switch
from apps.chain.models import WETH, Signing, Takeover
from apps.chain.rpc import access
from apps.operations.recovery import transfers
from apps.operations.recovery.transfers import TransferLog
from apps.purses import books
from apps.purses.models import Movement, Purse


def catch_up(takeover: Takeover, last_block: int) -> None:
    """Safe to repeat, as each purse's books say which block they have reached."""
    behind = Purse.objects.exclude(block_number__gte=last_block).select_related("wallet", "golem")
    with access.ready() as w3:
        purses = [purse for purse in behind if _was_used_by_another(w3, purse)]
        if not purses:
            return
        tokens = {purse.usdc_token for purse in purses} | {addresses.of(WETH)}
        first = min(_reached(purse, takeover) for purse in purses) + 1
        wallets = [purse.wallet.address for purse in purses]
        found = transfers.touching(w3, wallets, sorted(tokens), first, last_block)
    for purse in purses:
        later = [each for each in found if each.block_number > _reached(purse, takeover)]
        _enter(purse, list(_movements(purse, later)), last_block)


def _was_used_by_another(w3: Web3, purse: Purse) -> bool:
    used = w3.eth.get_transaction_count(Web3.to_checksum_address(purse.wallet.address))
    return used > purse.wallet.transactions.exclude(block_number=None).count()


def _reached(purse: Purse, takeover: Takeover) -> int:
    return takeover.first_block if purse.block_number is None else purse.block_number


@transaction.atomic
def _enter(purse: Purse, movements: list[Movement], last_block: int) -> None:
    # With no hash, since its ether and our own transactions are booked at the next look.
    books.enter(purse, movements, list(purse.arrivals.all()), last_block, "")
    paid = sum(each.reason == "withdrawal" and each.usdc < 0 for each in movements)
    for request in purse.withdrawals.filter(is_pending=True).order_by("pk")[:paid]:
        request.conclude("")


def _movements(purse: Purse, found: list[TransferLog]) -> Iterator[Movement]:
    address, owners = purse.wallet.address, {purse.payout, *addresses_of(purse.owner)}
    its = (each for each in found if each.amount and address in (each.sender, each.receiver))
    for sent, group in groupby(its, lambda each: each.transaction_hash):
        if Signing.objects.filter(hash=sent).exists():
            continue  # it was signed before the backup, and is booked from its receipt
        legs = list(group)
        movement = Movement(source=sent)
        for leg in legs:
            amount = leg.amount * ((leg.receiver == address) - (leg.sender == address))
            if leg.token == purse.usdc_token:
                movement.usdc += amount
            else:
                movement.weth += amount
        if movement.usdc * movement.weth < 0:
            movement.reason = "swap"
        elif legs[0].sender != address:
            movement.reason = "deposit" if movement.weth or legs[0].sender in owners else "gift"
        elif movement.usdc and legs[0].receiver == purse_switch.dues_address():
            movement.reason = "dues"
        else:
            movement.reason = "withdrawal"
        yield movement
