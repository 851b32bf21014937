from django.db.models import F, Q
from django.utils import timezone

from apps.common.sweeps import CHAIN_QUEUE, sweep
from apps.golems.mind.protocol.intents import ORDER_KINDS
from apps.golems.models import Intent
from apps.purses import waivers
from apps.purses.models import Purse


@sweep(every=0.5, queue=CHAIN_QUEUE)
def sweep_purses() -> None:
    waivers.tell_golems()
    new_orders = Intent.objects.filter(
        kind__in=ORDER_KINDS,
        status=Intent.Status.PENDING,
        created_at__gt=F("golem__purse__served_at"),
    )
    newly_dead = Q(golem__died_at__isnull=False, closed_at=None)
    due = Purse.objects.filter(
        Q(due_at__lte=timezone.now()) | Q(golem__in=new_orders.values("golem")) | newly_dead
    )
    if due.exists():
        from apps.purses import processing  # and with it web3

        processing.sweep(due)
