"""How much an owner may ask for. What a Golem does of itself is never refused."""

import math
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from apps.accounts.models import ASKED_FOR, Budget, Usage
from apps.common.errors import Refusal
from apps.common.rate_limits import TooFast, wait_in_words

MINUTE, MEGABYTE = 60, 10**6
PROCESSOR_SPAN = timedelta(hours=24)
STORAGE_SPAN = timedelta(days=30)


class Spending(NamedTuple):
    """Against one budget, in its own unit."""

    used: float
    most: int
    frees_in: int  # the seconds until it has room again, if it is spent and ever will

    @property
    def is_spent(self) -> bool:
        return self.used >= self.most

    @property
    def wait(self) -> str:
        return wait_in_words(self.frees_in)


def budget_of(owner_id: int | None) -> Budget:
    """With no owner, that of everyone who has none of their own."""
    found = {
        each.owner_id: each for each in Budget.objects.filter(Q(owner=owner_id) | Q(owner=None))
    }
    return found.get(owner_id) or found.get(None) or Budget()


def set_budget(owner_id: int | None, *, minutes: int, megabytes: int) -> Budget:
    amounts = {"minutes": minutes, "megabytes": megabytes}
    return Budget.objects.update_or_create(owner_id=owner_id, defaults=amounts)[0]


def remove_budget(owner_id: int | None) -> None:
    Budget.objects.filter(owner=owner_id).delete()


def within(span: timedelta, owner_id: int) -> QuerySet[Usage]:
    return Usage.objects.filter(owner=owner_id, began_at__gt=timezone.now() - span)


def processor(owner_id: int) -> Spending:
    """In minutes."""
    return _spending(owner_id, "seconds", MINUTE, PROCESSOR_SPAN, budget_of(owner_id).minutes)


def storage(owner_id: int) -> Spending:
    """In megabytes."""
    return _spending(owner_id, "size", MEGABYTE, STORAGE_SPAN, budget_of(owner_id).megabytes)


def check_processor(owner_id: int) -> None:
    _check(
        processor(owner_id),
        "Your records, trial runs, backtests, prints and videos have used {used:,.1f} minutes of"
        " processor time in 24 hours, and your budget is {most:,}.",
    )


def check_storage(owner_id: int) -> None:
    _check(
        storage(owner_id),
        "Your pressed records have taken {used:,.1f} MB in 30 days,"
        " and your budget is {most:,} MB.",
    )


def forget_old_usage() -> None:
    now = timezone.now()
    Usage.objects.filter(began_at__lt=now - PROCESSOR_SPAN, size=0).delete()
    Usage.objects.filter(began_at__lt=now - STORAGE_SPAN).delete()


def _check(spending: Spending, sentence: str) -> None:
    if not spending.is_spent:
        return
    told = sentence.format(**spending._asdict())
    if not spending.frees_in:
        raise Refusal(f"{told} Only the operator can raise it.")
    raise TooFast(f"{told} There is room again in {spending.wait}.", spending.frees_in)


def _spending(owner_id: int, field: str, unit: int, span: timedelta, most: int) -> Spending:
    rows = within(span, owner_id).filter(work__in=ASKED_FOR).order_by("-began_at")
    used, frees_in, now = 0.0, 0, timezone.now()
    for began_at, amount in rows.values_list("began_at", field):
        used += amount
        # There is room once the row that fills it, counting back from the newest, has passed.
        if most and not frees_in and used / unit >= most:
            frees_in = max(1, math.ceil((began_at + span - now).total_seconds()))
    return Spending(used / unit, most, frees_in)
