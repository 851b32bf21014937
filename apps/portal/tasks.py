from celery import shared_task

from apps.operations import event_retention


@shared_task
def thin_logs() -> None:
    event_retention.sweep()
