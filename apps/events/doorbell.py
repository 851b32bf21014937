"""Tells sockets that a Golem's log has grown. A lost ring only delays: readers also poll."""

import asyncio
import logging
from typing import NoReturn

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.db import database_sync_to_async
from channels.layers import channel_layers
from django.conf import settings
from django.db import DatabaseError

from apps.events.models import GolemEvent

logger = logging.getLogger(__name__)

FOLLOW_SECONDS = 0.05


def group_of(golem_id: int) -> str:
    return f"golem.{golem_id}"


def ring(*golem_ids: int) -> None:
    """Ring from the process that wrote. The in-process layer cannot; `follow_log` rings for it."""
    if settings.REDIS_URL:
        for golem_id in golem_ids:
            async_to_sync(_send)(golem_id)


async def follow_log() -> NoReturn:
    """Ring for what other processes write. Ids commit in order, as SQLite has one writer."""
    seen = await _newest_id()
    while True:
        await asyncio.sleep(FOLLOW_SECONDS)
        try:
            written = await _written_after(seen)
        except DatabaseError:
            logger.exception("could not follow the event log")
            continue
        for event_id, golem_id in written:
            seen = max(seen, event_id)
            await _send(golem_id)


async def _send(golem_id: int) -> None:
    await channel_layers[DEFAULT_CHANNEL_LAYER].group_send(
        group_of(golem_id), {"type": "log.grew", "golem_id": golem_id}
    )


@database_sync_to_async
def _newest_id() -> int:
    return GolemEvent.objects.newest_id()


@database_sync_to_async
def _written_after(event_id: int) -> list[tuple[int, int]]:
    # Grouped here: asked to group, SQLite walks the whole per-Golem index.
    rows = GolemEvent.objects.filter(id__gt=event_id).order_by("id").values_list("golem_id", "id")
    return [(newest, golem_id) for golem_id, newest in dict(rows).items()]
