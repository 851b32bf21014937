from celery import shared_task

from apps.portal import thinning


@shared_task
def thin_logs() -> None:
    thinning.sweep()
