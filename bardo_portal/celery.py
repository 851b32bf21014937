"""The Celery application. Due work is a row and sweeps find it, so no message is precious."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any, cast

from celery import Celery
from django.conf import settings
from redis import Redis

from bardo_portal import local_broker

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bardo_portal.settings")
# `bardo up` has run the system checks, and they would import every view into each worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

HEARTBEAT_QUEUE = "heartbeat"
# A token takes seconds of processor, a node or a model may be slow, and no heart waits for them.
RENDER_QUEUE = "render"
CHAIN_QUEUE = "chain"
VOICE_QUEUE = "voice"
ERRAND_QUEUE = "errands"
QUEUES = (HEARTBEAT_QUEUE, RENDER_QUEUE, CHAIN_QUEUE, VOICE_QUEUE, ERRAND_QUEUE)

SWEEPS = (
    ("apps.world.tasks.advance_world", 0.25, HEARTBEAT_QUEUE),
    ("apps.nfts.tasks.render_tokens", 0.5, RENDER_QUEUE),
    ("apps.nfts.tasks.mend_store", 5.0, RENDER_QUEUE),
    ("apps.nfts.tasks.check_store", 60.0, RENDER_QUEUE),
    ("apps.nfts.tasks.send_tokens", 0.5, CHAIN_QUEUE),
    ("apps.chain.tasks.sweep_dispatches", 0.25, CHAIN_QUEUE),
    ("apps.appraisal.tasks.sweep_dealings", 0.25, CHAIN_QUEUE),
    ("apps.purses.tasks.sweep_purses", 0.5, CHAIN_QUEUE),
    ("apps.collectors.tasks.sweep_bazaar", 2.0, CHAIN_QUEUE),
    ("apps.chain.tasks.sweep_chain", 2.0, CHAIN_QUEUE),
    ("apps.knowledge.tasks.sweep_payments", 2.0, CHAIN_QUEUE),
    ("apps.recovery.tasks.sweep_recovery", 10.0, CHAIN_QUEUE),
    ("apps.world.tasks.tend_live_world", 5.0, ERRAND_QUEUE),
    ("apps.achievements.tasks.sweep_achievements", 2.0, ERRAND_QUEUE),
    ("apps.engagement.tasks.sweep_occasions", 5.0, ERRAND_QUEUE),
    ("apps.personal.tasks.sweep_departures", 10.0, ERRAND_QUEUE),
    ("apps.portal.tasks.thin_logs", 60.0, ERRAND_QUEUE),
    ("apps.trials.tasks.sweep_trials", 0.5, ERRAND_QUEUE),
)
# Several workers may run these at once. Any other sweep runs on one at a time.
SHARED_SWEEPS = ("apps.world.tasks.advance_world", "apps.nfts.tasks.render_tokens")


def sweeps() -> list[tuple[str, float, str]]:
    """Each task that looks for due work, the seconds between looks, and its queue."""
    # Without a model, only questions from when there was one are left to tidy away.
    asking = (0.5, VOICE_QUEUE) if settings.LLM_URL else (60.0, ERRAND_QUEUE)
    mailing = [("apps.mail.tasks.sweep_mail", 10.0, ERRAND_QUEUE)] if settings.SMTP_URL else []
    wanted = [*SWEEPS, ("apps.voice.tasks.sweep_questions", *asking), *mailing]
    # To spare memory, the embedded errand worker also renders and deals with the chain. In one
    # line, each sweep has its turn between any two long renders.
    merged = () if settings.OWN_WORKERS else (RENDER_QUEUE, CHAIN_QUEUE)
    return [(task, every, ERRAND_QUEUE if its in merged else its) for task, every, its in wanted]


def queues() -> list[str]:
    """Those that are in use."""
    return list(dict.fromkeys(queue for _, _, queue in sweeps()))


def waiting_in(queue: str) -> list[str]:
    """The sweeps that no worker has taken yet."""
    if not settings.REDIS_URL:
        return local_broker.waiting_in(broker_folder(), queue)
    messages = cast(list[bytes], _redis(settings.REDIS_URL).lrange(queue, 0, -1))
    return [json.loads(message)["headers"]["task"] for message in messages]


def queue_depths() -> dict[str, int]:
    return {queue: len(waiting_in(queue)) for queue in queues()}


@cache
def _redis(url: str) -> Redis:
    return Redis.from_url(url, socket_timeout=5, socket_connect_timeout=5)


def broker_folder() -> Path:
    return settings.HOME.folder("broker")


def _broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        return {
            "broker_url": settings.REDIS_URL,
            # One that reconnects may take no more work, so it stops, and is started afresh.
            "broker_connection_retry": False,
            "broker_connection_retry_on_startup": True,
            "broker_connection_max_retries": None,
        }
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


def _database() -> dict[str, Any]:
    # To open SQLite costs more than most sweeps do. PostgreSQL's connections wait in a pool.
    return {} if settings.DATABASE_URL else {"CELERY_DB_REUSE_MAX": 1000}


def _schedule() -> dict[str, Any]:
    return {
        task: {"task": task, "schedule": every, "options": {"queue": queue}}
        for task, every, queue in sweeps()
    }


app = Celery("bardo", task_cls="bardo_portal.sweeping:Sweep")
app.add_defaults(lambda: _broker() | _database() | {"beat_schedule": _schedule()})
app.conf.update(
    beat_scheduler="bardo_portal.sweeping:Scheduler",
    result_expires=None,
    task_default_queue=ERRAND_QUEUE,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
app.autodiscover_tasks()
