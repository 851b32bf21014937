"""Booking what another copy did with the purses that the backup has.

From balances alone, dues that it paid would look like a loss, and would still be owed.
"""

from collections.abc import Iterator
from itertools import groupby

from django.db import transaction
from eth_typing import HexStr
from web3 import Web3

from apps.bazaar.collectors.wallets import addresses_of
from apps.chain import addresses, purse_switch
from apps.chain.models import VAULT, WETH, Signing, Takeover
from apps.chain.rpc import access
from apps.operations.recovery import transfers
from apps.operations.recovery.transfers import TransferLog
from apps.purses import books
from apps.purses.models import Movement, Purse
from apps.purses.venues.booking import Booking


def catch_up(takeover: Takeover, last_block: int) -> None:
    """Safe to repeat, as each purse's books say which block they have reached."""
    behind = Purse.objects.exclude(block_number__gte=last_block).select_related("wallet", "golem")
    with access.ready() as w3:
        purses = [purse for purse in behind if _was_used_by_another(w3, purse)]
        if not purses:
            return
        tokens = {addresses.of(WETH), *map(addresses.find, addresses.VENUES)}
        for purse in purses:
            tokens |= {purse.usdc_token, purse.vault_token}
            tokens |= set(purse.ranges.values_list("manager", flat=True))
        first = min(_reached(purse, takeover) for purse in purses) + 1
        wallets = [purse.wallet.address for purse in purses]
        found = transfers.touching(w3, wallets, sorted(tokens - {""}), first, last_block)
    for purse in purses:
        later = [each for each in found if each.block_number > _reached(purse, takeover)]
        with access.ready() as w3:
            movements = _movements(w3, purse, later, last_block)
        _enter(purse, movements, last_block)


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


def _movements(w3: Web3, purse: Purse, found: list[TransferLog], block: int) -> list[Movement]:
    address, vault = purse.wallet.address, addresses.find(VAULT)
    its = [each for each in found if each.amount and address in (each.sender, each.receiver)]
    if not purse.vault_token and any(each.token == vault for each in its):
        purse.change(vault_token=vault)  # its owner opted in after the backup
    purse.weth_token = purse.weth_token or addresses.of(WETH)
    venues = Booking(purse)
    movements: list[Movement] = []
    for sent, legs in groupby(its, lambda each: each.transaction_hash):
        # What was signed before the backup is booked from its receipt, at the next look.
        if not Signing.objects.filter(hash=sent).exists():
            movements += _movement(w3, venues, list(legs))
    return venues.with_holdings(movements, block)


def _movement(w3: Web3, venues: Booking, legs: list[TransferLog]) -> Iterator[Movement]:
    """Of one transaction, unless all that it moved is nothing to the books."""
    purse, sent = venues.purse, legs[0].transaction_hash
    address, movement = purse.wallet.address, Movement(source=sent)
    coins = [leg for leg in legs if leg.token in (purse.usdc_token, purse.weth_token)]
    for leg in coins:
        amount = leg.amount * ((leg.receiver == address) - (leg.sender == address))
        if leg.token == purse.usdc_token:
            movement.usdc += amount
        else:
            movement.weth += amount
    if (
        coins != legs
        and (receipt := w3.eth.get_transaction_receipt(HexStr(sent)))["from"] == address
    ):
        venues.read(movement, receipt)
    if coins:
        movement.reason = _reason(purse, movement, coins[0])
    elif movement.shares or movement.position:
        movement.reason = "withdrawal"
    else:
        return
    yield movement


def _reason(purse: Purse, movement: Movement, first: TransferLog) -> str:
    if movement.position:
        return "range"
    if movement.shares:
        return "vault"
    if movement.usdc * movement.weth < 0:
        return "swap"
    if first.sender != purse.wallet.address:
        owners = {purse.payout, *addresses_of(purse.owner)}
        return "deposit" if movement.weth or first.sender in owners else "gift"
    if movement.usdc and first.receiver == purse_switch.dues_address():
        return "dues"
    return "withdrawal"
