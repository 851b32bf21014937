from celery import shared_task

from apps.appraisal import dealings


@shared_task
def sweep_dealings() -> None:
    dealings.sweep()
