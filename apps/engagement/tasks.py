from celery import shared_task

from apps.engagement import occasions


@shared_task
def sweep_occasions() -> None:
    occasions.sweep()
