from celery import shared_task
from django.utils import timezone

from apps.knowledge import delivery
from apps.knowledge.models import Payment


@shared_task
def sweep_payments() -> None:
    delivery.sweep()
    if Payment.objects.filter(due_at__lte=timezone.now()).exists():
        from apps.knowledge import settlement  # and with it x402 and web3

        settlement.sweep()
