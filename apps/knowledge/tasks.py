from django.utils import timezone

from apps.common.sweeps import CHAIN_QUEUE, sweep
from apps.knowledge import delivery
from apps.knowledge.models import Payment


@sweep(every=2, queue=CHAIN_QUEUE)
def sweep_payments() -> None:
    delivery.sweep()
    if Payment.objects.filter(due_at__lte=timezone.now()).exists():
        from apps.knowledge import settlement  # and with it x402 and web3

        settlement.sweep()
