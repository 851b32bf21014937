from celery import shared_task

from apps.world import world_step


@shared_task
def advance_world() -> None:
    world_step.turn()


@shared_task
def tend_live_world() -> None:
    world_step.tend_live()
