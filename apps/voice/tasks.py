from celery import shared_task

from apps.voice import asks


@shared_task
def sweep_questions() -> None:
    asks.sweep()
