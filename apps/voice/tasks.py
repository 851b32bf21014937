from celery import shared_task

from apps.voice import model_questions


@shared_task
def sweep_questions() -> None:
    model_questions.sweep()
