from celery import shared_task

from apps.nfts import mending, minting, pinning


@shared_task
def render_tokens() -> None:
    minting.sweep(minting.TO_RENDER)


@shared_task
def mend_store() -> None:
    mending.sweep()


@shared_task
def check_store() -> None:
    mending.check_some()


@shared_task
def send_tokens() -> None:
    minting.sweep(minting.TO_SEND)
    pinning.start_sweep()
