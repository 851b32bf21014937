from celery import shared_task

from apps.world import turning


@shared_task
def advance_world() -> None:
    turning.turn()


@shared_task
def tend_live_world() -> None:
    turning.tend_live()
