from celery import shared_task

from apps.achievements import reader, reputation
from apps.golems import rota
from apps.market import clock


@shared_task
def sweep_achievements() -> None:
    share = rota.share()
    reader.sweep(among={*share, *rota.lately_eventful()})
    reputation.review(clock.now(), among=share)
