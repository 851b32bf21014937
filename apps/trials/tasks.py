from celery import shared_task

from apps.trials import running


@shared_task
def sweep_trials() -> None:
    running.advance()
