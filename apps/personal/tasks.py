from celery import shared_task

from apps.personal import account_deletion


@shared_task
def sweep_departures() -> None:
    account_deletion.sweep()
