"""Bringing a purse's money back from the vault and its ranges, with no order from its Golem.

Each function takes one step with the books up to date, and is True if it did anything.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.utils import timezone

from apps.chain import sync
from apps.chain.calls import Call
from apps.chain.models import Priority, Transaction
from apps.chain.rpc.endpoint import NodeDown
from apps.common.errors import Refusal
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DOLLAR
from apps.purses import books, gas
from apps.purses.models import Purse, Withdrawal
from apps.purses.orders import lending, ranges
from apps.purses.venues import consent

# A call may pass when it is tried and revert when it is mined, and each revert costs gas.
MOST_FAILURES, FAILURES_COUNT_FOR = 2, timedelta(hours=1)
# A withdrawal recalls this much more than it lacks, for the rent that falls due meanwhile.
SPARE = DOLLAR
# If the vault gives nothing, a withdrawal that lacks only this share of itself is paid short.
LEAST_SHORTFALL = 0.02


def leave_forbidden(purse: Purse) -> bool:
    """Raises `Refusal` if money is left where it may not be, and cannot be brought back."""
    if not (purse.shares or purse.ranges.filter(is_held=True).exists()):
        return False
    allowed = consent.venues_of(purse)
    return _leave(purse, vault=not allowed.vault, every_range=not allowed.ranges)


def leave_all(purse: Purse) -> bool:
    """For a refund. What cannot be brought back is left to be sent as it is."""
    try:
        return _leave(purse, vault=True, every_range=True)
    except NodeDown:
        raise
    except Refusal:
        return False


def recall_for(purse: Purse, wanted: Withdrawal) -> bool:
    """What the cash lacks, once. Raises `Refusal` if the vault keeps it."""
    lacking = wanted.amount - books.balances(purse).cash
    if lacking <= 0 or not purse.shares:
        return False
    key = purse.key("leave_vault", f"request-{wanted.pk}")
    try:
        if act := Transaction.objects.filter(key=key).first():
            if act.state in Transaction.FAILED:
                raise Refusal(f"Its transaction to the vault was {act.state}.")
            return False
        call, proceeds = lending.recall(purse, lacking + SPARE)
        if min(lacking, purse.lent) - proceeds > LEAST_SHORTFALL * wanted.amount:
            raise Refusal(f"The vault gives back only {words.dollars(proceeds)} now.")
    except NodeDown:
        raise
    except Refusal:
        if lacking > LEAST_SHORTFALL * wanted.amount:
            raise
        return False
    if not gas.top_up(purse, gas.needed_by(purse, call) + gas.TRANSFER, Priority.ESSENTIAL):
        sync.send(key, purse.wallet, call)
    return True


def _leave(purse: Purse, *, vault: bool, every_range: bool) -> bool:
    """One that cannot be left holds back no other."""
    held = purse.ranges.filter(is_held=True).order_by("pk")
    # Its Golem has no plan for one that came with no order: by a reorg, or after a restore.
    unplanned = held.filter(movements__positions=1, movements__order="").distinct()
    steps: list[tuple[str, Callable[[], Call | None]]] = [
        ("leave_range", partial(ranges.prepare_closing, purse, each, insist=not purse.emptied_at))
        for each in (held if every_range else unplanned)
    ]
    if vault and purse.shares:
        insist = bool(purse.golem and not purse.emptied_at)
        steps.append(("leave_vault", partial(lending.prepare_recall, purse, None, insist=insist)))
    obstacles = []
    for act, prepare in steps:
        try:
            _check_few_failures(purse, act)
            if call := prepare():
                sync.send(purse.key(act), purse.wallet, call)
        except NodeDown:
            raise
        except Refusal as refusal:
            obstacles.append(str(refusal))
        else:
            return True
    if obstacles:
        raise Refusal(f"{' '.join(obstacles)} It is tried again, or can be sent to you as it is.")
    return False


def _check_few_failures(purse: Purse, act: str) -> None:
    failures = purse.wallet.transactions.filter(
        key__startswith=f"purse:{purse.pk}:{act}:",
        state__in=Transaction.FAILED,
        created_at__gt=timezone.now() - FAILURES_COUNT_FOR,
    )
    if failures.count() >= MOST_FAILURES:
        raise Refusal(f"{MOST_FAILURES} tries to bring its money back have failed within the hour.")
