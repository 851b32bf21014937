"""How sweeps are queued and run, whichever broker carries them."""

import logging
import time
from typing import Any

from celery import Task, beat
from celery.schedules import schedule
from django.db import InterfaceError, OperationalError, connection
from redis import RedisError

from apps.common import locks, sweeps
from apps.common.memory import release_freed_memory
from bardo_portal.celery import waiting_in

logger = logging.getLogger(__name__)

HEAVY_SECONDS = 0.1
SECONDS_BETWEEN_LOOKS = 1


class Sweep(Task):  # type: ignore[type-arg]
    """Runs on one worker at a time, unless it shares out its rows by itself."""

    is_shared = False
    # Logged in a line, since a traceback for each sweep would bury everything else.
    throws = (OperationalError, InterfaceError)

    def __call__(self) -> None:
        began = time.process_time()
        try:
            if self.is_shared:
                self.run()
                return
            with locks.attempt(self.name) as is_ours:
                if is_ours:
                    self.run()
        except self.throws as outage:
            logger.warning("%s waits for the database: %s", self.name, outage)
            raise
        finally:
            if time.process_time() - began > HEAVY_SECONDS:
                release_freed_memory()


class Scheduler(beat.Scheduler):
    """Queues no sweep while the same one waits, so none piles up behind a slow or absent worker."""

    _is_resting = False
    _next_look = 0.0

    def setup_schedule(self) -> None:
        self._sweeps = sweeps.scheduled()
        for each in self._sweeps:
            options = {"queue": each.queue}
            self.add(name=each.task, task=each.task, schedule=each.every, options=options)

    def tick(self, *arguments: Any, **options: Any) -> float:
        if time.monotonic() >= self._next_look:
            self._follow_rest()
            self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
        wait: float = super().tick(*arguments, **options)
        return min(wait, SECONDS_BETWEEN_LOOKS)

    def _follow_rest(self) -> None:
        from apps.market import rest  # Celery imports this module before Django is ready

        try:
            is_resting = rest.is_resting()
        except (OperationalError, InterfaceError):
            connection.close()  # the next look opens another
            is_resting = False
        if is_resting != self._is_resting:
            self._is_resting = is_resting
            for each in self._sweeps:
                seconds = each.at_rest if is_resting else each.every
                self.schedule[each.task].schedule = schedule(seconds, app=self.app)
            self.populate_heap()

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        try:
            if entry.task not in waiting_in(entry.options["queue"]):
                super().apply_entry(entry, producer)
        except RedisError as outage:
            raise SystemExit(f"The scheduler has lost Redis: {outage}") from None

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms early, and spins until the task is due."""
        return n
