"""Workers are judged by the sweeps that they finish. One can be running, and yet take no work."""

import time
from collections import defaultdict
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError
from django.utils import timezone

from apps.operations.models import Worker

SECONDS_BETWEEN_SIGNS = 10
FORGOTTEN_AFTER = timedelta(days=1)

# This process's own, by queue.
_failing: defaultdict[str, set[str]] = defaultdict(set)
_last_signs: dict[str, tuple[float, list[str]]] = {}


def note_sweep(*, worker: str, queue: str, task: str, has_failed: bool) -> None:
    (_failing[queue].add if has_failed else _failing[queue].discard)(task)
    failing = sorted(_failing[queue])
    next_at, told = _last_signs.get(queue, (0.0, []))
    if time.monotonic() < next_at and failing == told:
        return
    now = timezone.now()
    with suppress(DatabaseError):  # the silence will say it
        if queue not in _last_signs:
            Worker.objects.filter(seen_at__lt=now - FORGOTTEN_AFTER).delete()
        Worker.objects.bulk_create(
            [Worker(queue=queue, name=worker, seen_at=now, failing=failing)],
            update_conflicts=True,
            unique_fields=["queue", "name"],
            update_fields=["seen_at", "failing"],
        )
    _last_signs[queue] = (time.monotonic() + SECONDS_BETWEEN_SIGNS, failing)


def by_queue() -> defaultdict[str, list[Worker]]:
    """The most recently seen first."""
    found = defaultdict(list)
    for worker in Worker.objects.order_by("-seen_at"):
        found[worker.queue].append(worker)
    return found
