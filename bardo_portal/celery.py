"""The Celery application. Due work is a row and sweeps find it, so no message is precious."""

import os
from pathlib import Path
from typing import Any

from celery import Celery
from celery.signals import task_postrun
from django.conf import settings

from apps.common.memory import release_freed_memory

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bardo_portal.settings")
# `bardo up` has run the system checks, and they would import every view into each worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

# Minting takes seconds, so it has a queue of its own and never delays a heartbeat.
HEARTBEAT_QUEUE = "heartbeat"
ERRAND_QUEUE = "errands"
# A language model may take a minute to answer.
VOICE_QUEUE = "voice"

SWEEPS = (
    ("apps.world.tasks.advance_world", 0.25, HEARTBEAT_QUEUE),
    ("apps.nfts.tasks.sweep_mints", 0.5, ERRAND_QUEUE),
    ("apps.chain.tasks.sweep_dispatches", 0.25, ERRAND_QUEUE),
    ("apps.appraisal.tasks.sweep_dealings", 0.25, ERRAND_QUEUE),
    ("apps.chain.tasks.sweep_chain", 2.0, ERRAND_QUEUE),
    ("apps.achievements.tasks.sweep_achievements", 2.0, ERRAND_QUEUE),
    ("apps.engagement.tasks.sweep_occasions", 5.0, ERRAND_QUEUE),
    ("apps.personal.tasks.sweep_departures", 10.0, ERRAND_QUEUE),
    ("apps.golems.tasks.thin_logs", 60.0, ERRAND_QUEUE),
    ("apps.trials.tasks.sweep_trials", 0.5, ERRAND_QUEUE),
)


def sweeps() -> list[tuple[str, float, str]]:
    """Each task that looks for due work, the seconds between looks, and its queue."""
    # Without a model, only questions from when there was one are left to tidy away.
    asking = (0.5, VOICE_QUEUE) if settings.LLM_URL else (60.0, ERRAND_QUEUE)
    mailing = [("apps.mail.tasks.sweep_mail", 10.0, ERRAND_QUEUE)] if settings.SMTP_URL else []
    return [*SWEEPS, ("apps.voice.tasks.sweep_questions", *asking), *mailing]


def queues() -> list[str]:
    return list(dict.fromkeys(queue for _, _, queue in sweeps()))


def broker_folder() -> Path:
    return settings.HOME.folder("broker")


def _broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        return {"broker_url": settings.REDIS_URL}
    folder = broker_folder()
    return {
        "broker_url": "filesystem://localhost",
        "broker_transport": "bardo_portal.local_broker:Transport",
        "broker_transport_options": {
            "data_folder_in": str(folder),
            "data_folder_out": str(folder),
            "control_folder": str(folder / "control"),
            "polling_interval": 0.05,
        },
    }


def _schedule() -> dict[str, Any]:
    # A sweep that waited behind a long task is dropped, as a newer one is on its way.
    return {
        task: {"task": task, "schedule": every, "options": {"queue": queue, "expires": 3 * every}}
        for task, every, queue in sweeps()
    }


app = Celery("bardo")
app.add_defaults(lambda: _broker() | {"beat_schedule": _schedule()})
app.conf.update(
    task_default_queue=ERRAND_QUEUE,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
app.autodiscover_tasks()


@task_postrun.connect
def _tidy_up(**details: Any) -> None:
    release_freed_memory()
