"""Tells web processes whose logs have grown. They also look on a timer, so a loss only delays."""

import asyncio
import logging
import os
import threading
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cache
from typing import NoReturn

from channels import DEFAULT_CHANNEL_LAYER
from channels.db import database_sync_to_async
from channels.layers import channel_layers
from django.conf import settings

from apps.events.models import GolemEvent

logger = logging.getLogger(__name__)

GROUP = "log"
FOLLOW_SECONDS = 0.05
RETRY_SECONDS = 2.0


def publish(*golem_ids: int) -> None:
    """Never waits and never fails. Without Redis it does nothing, and `listen` reads the log."""
    if settings.REDIS_URL:
        _publisher_of(os.getpid()).add(golem_ids)


async def listen() -> AsyncIterator[list[int]]:
    """The Golems with news, for ever. An empty list says that some may have been missed."""
    while True:
        try:
            async for golem_ids in _from_redis() if settings.REDIS_URL else _from_the_log():
                yield golem_ids
        except Exception as error:
            logger.warning("Notices of new events cannot be received: %r", error)
            await asyncio.sleep(RETRY_SECONDS)


class _Publisher:
    """A thread with one kept connection. Notices that come while it is busy go out as one."""

    def __init__(self) -> None:
        self._waiting: set[int] = set()
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="event-notices", daemon=True).start()

    def add(self, golem_ids: tuple[int, ...]) -> None:
        with self._changed:
            self._waiting.update(golem_ids)
            self._changed.notify()

    def _run(self) -> NoReturn:
        loop, layer = asyncio.new_event_loop(), channel_layers[DEFAULT_CHANNEL_LAYER]
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                message = {"type": "log.grew", "golem_ids": list(self._waiting)}
                self._waiting.clear()
            try:
                loop.run_until_complete(layer.group_send(GROUP, message))
            except Exception as error:
                logger.warning("Notices of new events cannot be sent: %r", error)
                time.sleep(RETRY_SECONDS)


@cache
def _publisher_of(pid: int) -> _Publisher:
    """By process, since a thread does not survive a fork."""
    return _Publisher()


async def _from_redis() -> AsyncIterator[list[int]]:
    layer = channel_layers[DEFAULT_CHANNEL_LAYER]
    channel = await layer.new_channel()
    try:
        await layer.group_add(GROUP, channel)
        yield []
        while True:
            yield (await layer.receive(channel))["golem_ids"]
    finally:
        with suppress(Exception):
            await layer.group_discard(GROUP, channel)


async def _from_the_log() -> AsyncIterator[list[int]]:
    """SQLite has one writer, so ids commit in order."""
    seen = await database_sync_to_async(GolemEvent.objects.newest_id)()
    yield []
    while True:
        await asyncio.sleep(FOLLOW_SECONDS)
        if written := await _written_after(seen):
            seen = max(written.values())
            yield list(written)


@database_sync_to_async
def _written_after(event_id: int) -> dict[int, int]:
    # Grouped here: asked to group, SQLite walks the whole per-Golem index.
    rows = GolemEvent.objects.after_id(event_id).values_list("golem_id", "id")
    return dict(rows)
