from celery import shared_task

from apps.nfts import minting, pinning


@shared_task
def sweep_mints() -> None:
    minting.sweep()
    pinning.start_sweep()
