from celery import shared_task

from apps.achievements import reader, reputation
from apps.market import clock


@shared_task
def sweep_achievements() -> None:
    reader.sweep()
    reputation.review(clock.now())
