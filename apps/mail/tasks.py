from celery import shared_task

from apps.mail import news, sending


@shared_task
def sweep_mail() -> None:
    news.gather()
    sending.send_due()
