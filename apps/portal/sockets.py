"""Live streams. `docs/events.md` has the protocol."""

import asyncio
import logging
from typing import Any, cast
from urllib.parse import parse_qs

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.contrib.auth.models import AbstractBaseUser
from django.core.exceptions import PermissionDenied

from apps.events import log
from apps.events.doorbell import group_of
from apps.events.wire import to_wire
from apps.golems import racks
from apps.golems.models import Golem, Mind

logger = logging.getLogger(__name__)

FRAMES_AHEAD = 4
EVENTS_A_FRAME = 200
FURTHEST_BEHIND = 10_000
POLL_SECONDS = 2.0
# Readers then reconnect, which asks again who they are and renews their place in the group.
LIFETIME_SECONDS = 600
CLOSE_RENEW, CLOSE_BAD_MESSAGE, CLOSE_FAULT = 4000, 4400, 4500

Frame = dict[str, Any]


class Follower(AsyncJsonWebsocketConsumer):
    """Sends what is new whenever the doorbell rings, and on a timer in case a ring was lost.

    A reader answers each frame with "more", so one that is slow is never buffered for.
    """

    _pump: asyncio.Task[None] | None = None

    async def open(self) -> bool:
        """Whether this reader is let in."""
        raise NotImplementedError

    def next_frame(self) -> Frame | None:
        raise NotImplementedError

    async def connect(self) -> None:
        self._rung = asyncio.Event()
        self._credit = FRAMES_AHEAD
        if not await self.open():
            await self.close()
            return
        await self.accept()
        self._pump = asyncio.create_task(self._send_news())

    async def disconnect(self, code: int) -> None:
        if self._pump:
            self._pump.cancel()

    async def receive(self, text_data: str | None = None, *args: Any, **kwargs: Any) -> None:
        if text_data != "more":
            await self.close(CLOSE_BAD_MESSAGE, 'the only message that is read is "more"')
        elif self._credit < FRAMES_AHEAD:
            self._credit += 1
            if self._credit == 1:
                self._rung.set()

    async def log_grew(self, message: dict[str, Any]) -> None:
        self._rung.set()

    async def _send_news(self) -> None:
        loop = asyncio.get_running_loop()
        ends_at = loop.time() + LIFETIME_SECONDS
        try:
            while loop.time() < ends_at:
                self._rung.clear()
                while self._credit and (frame := await database_sync_to_async(self.next_frame)()):
                    self._credit -= 1
                    await self.send_json(frame)
                timer = loop.call_later(POLL_SECONDS, self._rung.set)
                await self._rung.wait()
                timer.cancel()
        except PermissionDenied:
            await self.close(CLOSE_RENEW)
        except Exception:
            logger.exception("The stream at %s failed", self.scope["path"])
            await self.close(CLOSE_FAULT)
        else:
            await self.close(CLOSE_RENEW)


class GolemFollower(Follower):
    """Hears the doorbell of the Golem in its address."""

    def admits(self, golem: Golem) -> bool:
        raise NotImplementedError

    def is_owner_of(self, golem: Golem) -> bool:
        return golem.is_owned_by(cast(AbstractBaseUser, self.scope["user"]))

    async def open(self) -> bool:
        self.golem_id: int = self.scope["url_route"]["kwargs"]["golem_id"]
        golem = await Golem.objects.only("owner_id", "hidden").filter(pk=self.golem_id).afirst()
        if golem is None or not self.admits(golem):
            return False
        await self.channel_layer.group_add(group_of(self.golem_id), self.channel_name)
        return True

    async def disconnect(self, code: int) -> None:
        await super().disconnect(code)
        if self._pump:
            await self.channel_layer.group_discard(group_of(self.golem_id), self.channel_name)


class EventStream(GolemFollower):
    """Every event after `?after=`, once and in order. A stranger gets the public ones."""

    def admits(self, golem: Golem) -> bool:
        self.to_owner = self.is_owner_of(golem)
        after = parse_qs(self.scope["query_string"].decode("latin-1")).get("after", [None])[0]
        if after is not None and not (after.isdecimal() and len(after) < 19):
            return False
        self.cursor = None if after is None else int(after)
        return self.to_owner or not golem.hidden

    def next_frame(self) -> Frame | None:
        shared = frozenset() if self.to_owner else self._still_shared()
        # Read before the head, so that thinning in between shows as a gap and is never missed.
        events = log.read(self.golem_id, after=self.cursor or 0, limit=EVENTS_A_FRAME)
        head = log.head(self.golem_id)
        oldest = max(head.thinned_through, head.last_sequence - FURTHEST_BEHIND)
        if self.cursor is None or not oldest <= self.cursor <= head.last_sequence:
            self.cursor = head.last_sequence
            return {"type": "snapshot", "through": self.cursor}
        if not events:
            return None
        self.cursor = events[-1].sequence
        wired = (to_wire(event, owner=self.to_owner, shared=shared) for event in events)
        return {"type": "events", "through": self.cursor, "events": list(filter(None, wired))}

    def _still_shared(self) -> frozenset[str]:
        """Asked anew for each frame, so that an owner's change of mind holds at once."""
        golem = Golem.objects.defer("rack").filter(pk=self.golem_id, hidden=False).first()
        if golem is None:
            raise PermissionDenied
        return golem.shared


class SongStream(GolemFollower):
    """The newest snapshot of the Golem's song, for its owner."""

    version = -1

    def admits(self, golem: Golem) -> bool:
        return self.is_owner_of(golem)

    def next_frame(self) -> Frame | None:
        version = Mind.objects.values_list("version", flat=True).get(pk=self.golem_id)
        if version == self.version:
            return None
        self.version = version
        return {"type": "song", "snapshot": racks.live_song(self.golem_id)}
