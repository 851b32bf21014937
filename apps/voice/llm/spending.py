"""What the model costs a Golem, and the caps on that. Money is micro-USD.

The most that a call could cost is set aside before it is made, so calls that are under way
count too. The caps run by the real day, as the operator's bill does.
"""

from dataclasses import dataclass, field
from datetime import UTC, date
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from apps.golems import inbox, mind, outcomes
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.letters import Billed
from apps.golems.models import Golem, Mind
from apps.voice.llm import ModelError
from apps.voice.models import Spending

USUAL_PRICE = (0.5, 2.0)  # dollars for a million tokens read and written

_UNASKED_SHARE = 0.5  # of each cap, so that a mind's own questions leave room for its owner's
_LEAST_BILL = 100  # pages show a hundredth of a cent, and no less


class Hold(NamedTuple):
    day: date
    amount: int


class Terms(NamedTuple):
    """For a page."""

    spent_today: int
    cap: int
    is_free: bool
    is_charged: bool


def terms(golem: Golem) -> Terms:
    spent = Spending.objects.filter(golem=golem, day=_today()).values_list("amount", flat=True)
    return Terms(spent.first() or 0, settings.LLM_DAILY, not cost_of(1, 1), _is_charged(golem))


def cost_of(read: int, written: int) -> int:
    reading, writing = settings.LLM_PRICE or USUAL_PRICE
    return ceil((read * reading + written * writing) / _LEAST_BILL) * _LEAST_BILL


def takes_real_money(golem: Golem) -> bool:
    return golem.wallet.is_purse and any(settings.LLM_PRICE or ())


def _is_charged(golem: Golem) -> bool:
    """Real money is never taken at a price that the operator has not set."""
    return golem.is_alive and (settings.LLM_PRICE is not None or not golem.wallet.is_purse)


def _today() -> date:
    return timezone.now().astimezone(UTC).date()


@dataclass
class Meter:
    """The cost of one answer."""

    golem: Golem
    for_owner: bool
    charged: int = field(default=0, init=False)

    def reserve(self, read: int, written: int) -> Hold:
        """A `ModelError` if that many tokens would pass a cap, or the Golem's means."""
        hold = Hold(_today(), cost_of(read, written))
        if hold.amount:
            if _is_charged(self.golem) and hold.amount > self._means():
                raise ModelError("would cost more than its purse and its limits allow today")
            self._set_aside(hold)
        return hold

    def _means(self) -> int:
        unread = self.golem.inbox.filter(read_at=None, kind="billed").values_list("data", flat=True)
        owed: int = sum(each["amount"] for each in unread)
        return mind.means_for_speech(outcomes.state_of(Mind.objects.get(golem=self.golem))) - owed

    @transaction.atomic
    def _set_aside(self, hold: Hold) -> None:
        share = 1 if self.for_owner else _UNASKED_SHARE
        mine, _ = Spending.objects.select_for_update().get_or_create(
            golem=self.golem, defaults={"day": hold.day}
        )
        mine.amount, mine.day = hold.amount + mine.amount * (mine.day == hold.day), hold.day
        if mine.amount > share * settings.LLM_DAILY:
            cap = words.dollars(int(share * settings.LLM_DAILY))
            raise ModelError(f"has reached its cap of {cap} a day, until midnight UTC")
        mine.save()
        total = Spending.objects.filter(day=hold.day).aggregate(all=Sum("amount"))["all"]
        if total > share * settings.LLM_PORTAL_DAILY:
            raise ModelError("has reached this portal's cap for the day, until midnight UTC")

    @transaction.atomic
    def settle(self, hold: Hold, read: int, written: int) -> None:
        """Whatever a server claims, a call costs no more than was set aside for it."""
        cost = min(cost_of(min(read, 10**9), min(written, 10**9)), hold.amount)
        spending = Spending.objects.filter(golem=self.golem, day=hold.day)
        spending.update(amount=F("amount") - hold.amount + cost)
        is_alive = Golem.objects.living().filter(pk=self.golem.pk).exists()
        if cost and is_alive and _is_charged(self.golem):
            inbox.post(self.golem.pk, Billed(amount=cost))
            self.charged += cost
