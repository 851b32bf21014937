from celery import shared_task

from apps.collectors import settling


@shared_task
def sweep_bazaar() -> None:
    settling.sweep()
