from celery import shared_task

from apps.personal import departure


@shared_task
def sweep_departures() -> None:
    departure.sweep()
