import logging

from celery import shared_task

from apps.chain import fence
from apps.chain.rpc.endpoint import NodeDown

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 5


@shared_task
def sweep_recovery() -> None:
    if fence.takeovers():
        from apps.recovery import returning, searching  # and with them web3

        try:
            searching.sweep(SWEEP_SECONDS)
            returning.sweep()
        except NodeDown as outage:
            logger.warning("The search for lost wallets waits: %s", outage)
