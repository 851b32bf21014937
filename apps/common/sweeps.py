"""Declaring a sweep: a task that is run again and again to look for due work.

Due work is always a row, so a lost message loses nothing, and a sweep that runs twice does no harm.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from celery import shared_task
from django.conf import settings
from django.utils.module_loading import autodiscover_modules

HEARTBEAT_QUEUE = "heartbeat"
# A token takes seconds of processor, a node or a model may be slow, and no tick waits for them.
RENDER_QUEUE = "render"
CHAIN_QUEUE = "chain"
VOICE_QUEUE = "voice"
ERRAND_QUEUE = "errands"
QUEUES = (HEARTBEAT_QUEUE, RENDER_QUEUE, CHAIN_QUEUE, VOICE_QUEUE, ERRAND_QUEUE)

# Other sweeps share the worker, so a long line of work is taken in parts.
TURN_SECONDS = 5
RESTING_SECONDS = 10

Item = TypeVar("Item")
Run = Callable[[], None]


class Sweep(NamedTuple):
    task: str
    every: float  # seconds
    at_rest: float
    queue: str
    when: Callable[[], object]


_declared: list[Sweep] = []


def sweep(
    *,
    every: float,
    at_rest: float = RESTING_SECONDS,
    queue: str = ERRAND_QUEUE,
    when: Callable[[], object] = lambda: True,
    shared: bool = False,
) -> Callable[[Run], Run]:
    """For a function in an app's `tasks` module. `when` says whether this portal needs it.

    While the world rests, it runs no more often than each `at_rest` seconds.
    Several workers may run a `shared` one at once, so it must share out its rows by itself.
    """

    def declare(run: Run) -> Run:
        name = f"{run.__module__}.{run.__name__}"
        _declared.append(Sweep(name, every, max(every, at_rest), queue, when))
        task: Run = shared_task(name=name, is_shared=shared)(run)  # type: ignore[call-overload]
        return task

    return declare


def scheduled() -> list[Sweep]:
    """Those that this portal needs, each with the queue that it runs in here."""
    autodiscover_modules("tasks")
    # To spare memory, the embedded errand worker also renders and deals with the chain. In one
    # line, each sweep has its turn between any two long renders.
    merged = () if settings.OWN_WORKERS else (RENDER_QUEUE, CHAIN_QUEUE)
    return [
        each._replace(queue=ERRAND_QUEUE) if each.queue in merged else each
        for each in _declared
        if each.when()
    ]


def queues() -> list[str]:
    """Those that are in use."""
    used = {each.queue for each in scheduled()}
    return [queue for queue in QUEUES if queue in used]


def for_one_turn(items: Iterable[Item], seconds: float = TURN_SECONDS) -> Iterator[Item]:
    """The first item, and as many more as there is time for. The next run takes the rest."""
    deadline = time.monotonic() + seconds
    for item in items:
        yield item
        if time.monotonic() > deadline:
            return
