"""Finding the wallets that another copy made after the backup.

A key is derived from the home's secret and from whom the wallet is for. So to find a wallet is to
know whose it is, and its money can go to nobody else.
"""

import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone
from web3 import Web3
from web3.exceptions import ContractLogicError

from apps.accounts.models import LinkedWallet, User
from apps.chain import addresses, contracts, wallets
from apps.chain.models import USDC, Holding, Takeover, Wallet
from apps.chain.rpc import access, node
from apps.chain.wallets import Series, Use
from apps.common.sweeps import for_one_turn
from apps.golems.mind import Config
from apps.operations.models import FoundWallet, Search
from apps.operations.recovery import transfers
from apps.purses.models import Purse
from apps.purses.venues import booking

logger = logging.getLogger(__name__)

# A series ends after so many keys in a row that were never used. An owner opens at most 20 purses
# in a day. A Golem's wallet is unused only if its Birth was never minted.
UNUSED_IN_A_ROW = {Use.PURSE: 20, Use.TILL: 20, Use.GOLEM: 5}
# Accounts that were opened after the backup have the ids that follow its last.
NEW_ACCOUNTS = 100
# An owner may yet pay into a purse that was empty when it was first looked at.
PAUSES = (timedelta(hours=1), timedelta(days=1), timedelta(days=7), timedelta(days=30))
PURSE_NAME = "a Golem lost in a restore"


def begin(takeover: Takeover, last_block: int) -> None:
    """Look for everyone whom the backup or the chain names."""
    Search.objects.update(rounds=0, due_at=timezone.now())
    if not (creators := unknown_creators()):
        return
    last_id = User.objects.aggregate(id=Max("pk", default=0))["id"]
    accounts = map(wallets.account_holder, range(1, last_id + NEW_ACCOUNTS + 1))
    payers = set()
    if usdc := addresses.find(USDC):
        with access.ready() as w3:
            found = transfers.touching(w3, creators, [usdc], takeover.first_block, last_block)
        payers = {party for each in found for party in (each.sender, each.receiver)} - creators
    add(*sorted(payers), wallets.HOUSE, *accounts)


def add(*holders: str) -> None:
    Search.objects.bulk_create([Search(holder=each) for each in holders], ignore_conflicts=True)


def unknown_creators() -> set[str]:
    """The wallets of Golems that minted, and whose keys have not been found."""
    unknown = Holding.objects.exclude(creator__in=Wallet.objects.values("address"))
    return set(unknown.values_list("creator", flat=True))


def sweep(seconds: float) -> None:
    # Whoever lost their account with the rest is found when they link their wallet again.
    searched = Search.objects.values("holder")
    add(
        *LinkedWallet.objects.exclude(address__in=searched).values_list("address", flat=True),
        *Purse.objects.exclude(payout__in=searched).values_list("payout", flat=True),
    )
    due = Search.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
    for search in for_one_turn(due, seconds):
        look_for(search.holder)
        is_last = search.rounds >= len(PAUSES) or not Web3.is_address(search.holder)
        search.due_at = None if is_last else timezone.now() + PAUSES[search.rounds]
        search.rounds += 1
        search.save()


def look_for(holder: str) -> None:
    uses = [Use.PURSE, Use.TILL] if Web3.is_address(holder) and addresses.find(USDC) else []
    if unknown_creators():
        uses.append(Use.GOLEM)
    if not uses:
        return
    with access.ready():
        for takeovers in _other_copies():
            for use in uses:
                for key in _used_keys(Series(use, holder), takeovers):
                    _adopt(key, use, holder)


def _other_copies() -> range:
    """Each copy derives under its own count of takeovers, and every earlier one is another's."""
    return range(Takeover.objects.aggregate(last=Max("number", default=0))["last"])


def _used_keys(series: Series, takeovers: int) -> Iterator[bytes]:
    unused = 0
    for number in count(wallets.count_in(series, takeovers)):
        key = wallets.derive_key(series, takeovers, number)
        address = wallets.address_of(key)
        if Wallet.objects.filter(address=address).exists():
            unused = 0
        elif _is_used(address, series.use):
            unused = 0
            yield key
        elif (unused := unused + 1) >= UNUSED_IN_A_ROW[series.use]:
            return


def _is_used(address: str, use: Use) -> bool:
    if Holding.objects.filter(Q(creator=address) | Q(holder=address)).exists():
        return True
    if use == Use.GOLEM:  # each mints at its birth, so the node need not be asked
        return False
    if contracts.read_number(addresses.of(USDC), "balanceOf(address)", address):
        return True
    return use == Use.PURSE and (node.balance_of(address) > 0 or _is_invested(address))


def _is_invested(address: str) -> bool:
    """Shares and ranges are both tokens, of their venue's contract."""
    for venue in filter(None, map(addresses.find, addresses.VENUES)):
        with suppress(ContractLogicError):
            if contracts.read_number(venue, "balanceOf(address)", address):
                return True
    return False


@transaction.atomic
def _adopt(key: bytes, use: Use, holder: str) -> None:
    wallet = wallets.keep_key(key, is_purse=use == Use.PURSE)
    payout = holder if Web3.is_address(holder) else ""
    facts = {"payout": payout, "owner": _account_called(holder)}
    if not FoundWallet.objects.get_or_create(wallet=wallet, defaults=facts)[1]:
        return
    logger.warning("Found %s, a %s that was made for %s after the backup.", wallet, use, holder)
    if use == Use.PURSE:
        # As a closed purse, it sends back all that it holds, and all that reaches it later.
        purse = Purse.objects.create(
            owner=User.objects.filter(linked_wallets__address=payout).first()
            or _no_account(wallet),
            wallet=wallet,
            payout=payout,
            name=PURSE_NAME,
            config=Config().model_dump(mode="json"),
            usdc_token=addresses.of(USDC),
            closed_at=timezone.now(),
        )
        booking.adopt_holdings(purse)


def _account_called(holder: str) -> User | None:
    """Only one that is older than every takeover, since a later one may have a lost one's id."""
    if (user_id := wallets.account_id(holder)) is None:
        return None
    first = Takeover.objects.earliest("created_at")
    older = User.objects.filter(date_joined__lt=first.created_at)
    return older.filter(pk=user_id).first()


def _no_account(wallet: Wallet) -> User:
    """A purse needs an owner, and this one's account was lost."""
    return User.objects.create_user(f"lost-{wallet.address}", is_active=False)
