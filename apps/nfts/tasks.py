from celery import shared_task

from apps.nfts import minting, pinning, store_repair


@shared_task
def render_tokens() -> None:
    minting.sweep(minting.TO_RENDER)


@shared_task
def mend_store() -> None:
    store_repair.sweep()


@shared_task
def check_store() -> None:
    store_repair.check_some()


@shared_task
def send_tokens() -> None:
    minting.sweep(minting.TO_SEND)
    pinning.start_sweep()
