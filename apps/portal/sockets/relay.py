"""Serving a process's sockets in rounds, so that queries grow with neither sockets nor events."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from typing import Any, NoReturn

from autobahn.exception import Disconnected
from channels.db import database_sync_to_async
from channels.middleware import BaseMiddleware

from apps.accounts import sessions
from apps.events import doorbell
from apps.portal.sockets.follower import Close, Follower

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.0
# A round costs about the same for one socket as for twenty, so a busy relay lets them gather.
GATHER_SECONDS = 0.03

# Its own thread, so that a crowd at the door does not hold up those who are in.
_reader = ThreadPoolExecutor(1, "relay")

Socket = Follower[Any]


class Relay:
    """For one kind of socket: those with news at once, and all in turn, as a ring can be lost."""

    def __init__(self, kind: type[Socket]) -> None:
        self._kind = kind
        self._by_golem: defaultdict[int | None, set[Socket]] = defaultdict(set)
        # Dicts, as queues that hold nobody twice.
        self._urgent: dict[Socket, None] = {}
        self._routine: dict[Socket, None] = {}
        self._has_work = asyncio.Event()

    def __contains__(self, socket: Socket) -> bool:
        return socket in self._by_golem.get(socket.golem_id, ())

    def add(self, socket: Socket) -> None:
        self._by_golem[socket.golem_id].add(socket)
        self.wake(socket)

    def discard(self, socket: Socket) -> None:
        if socket in self:
            self._by_golem[socket.golem_id].remove(socket)
            if not self._by_golem[socket.golem_id]:
                del self._by_golem[socket.golem_id]
        self._urgent.pop(socket, None)
        self._routine.pop(socket, None)

    def wake(self, socket: Socket) -> None:
        if socket in self:
            self._urgent[socket] = None
            self._has_work.set()

    def ring(self, golem_ids: Iterable[int]) -> None:
        for golem_id in golem_ids:
            for socket in self._by_golem.get(golem_id, ()):
                self.wake(socket)

    def look_at_all(self) -> None:
        for sockets in self._by_golem.values():
            self._routine.update(dict.fromkeys(sockets))
        self._has_work.set()

    async def serve(self) -> NoReturn:
        prepare = database_sync_to_async(self._frames, thread_sensitive=False, executor=_reader)
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            while batch := self._next_batch():
                try:
                    frames = await prepare(batch)
                except Exception as error:
                    # No cursor has moved, so the sockets stay open and the timer tries again.
                    logger.warning("Sockets wait, as the database cannot be read: %r", error)
                    self._routine.clear()
                    await asyncio.sleep(POLL_SECONDS)
                    break
                for socket, frame in frames.items():
                    await self._deliver(socket, frame)
                if len(self._urgent) < self._kind.batch:
                    await asyncio.sleep(GATHER_SECONDS)

    def _next_batch(self) -> list[Socket]:
        """Some of each, so that neither queue can starve the other."""
        most = self._kind.batch
        batch = dict.fromkeys([*islice(self._urgent, most), *islice(self._routine, most // 2)])
        for socket in batch:
            self._urgent.pop(socket, None)
            self._routine.pop(socket, None)
        return list(batch)

    def _frames(self, batch: list[Socket]) -> dict[Socket, str | Close | None]:
        ready = [socket for socket in batch if socket.credit]
        reading = self._kind.read(ready) if ready else None
        # Asked last, so that nothing which happened after a sign-out is ever sent.
        ended = sessions.ended({socket.sign_in for socket in batch if socket.sign_in})
        frames: dict[Socket, str | Close | None] = {}
        for socket in ready:
            try:
                frames[socket] = socket.next_frame(reading)
            except Exception:
                logger.exception("The stream at %s failed", socket.scope["path"])
                frames[socket] = Close.FAULT
        frames |= {socket: Close.TOO_SLOW for socket in batch if socket.has_stalled}
        return frames | {socket: Close.SIGNED_OUT for socket in batch if socket.sign_in in ended}

    async def _deliver(self, socket: Socket, frame: str | Close | None) -> None:
        try:
            if frame is not None and socket in self:
                await socket.deliver(frame)
        except Disconnected:  # it is just then leaving
            self.discard(socket)
        except Exception:
            logger.exception("The stream at %s could not send", socket.scope["path"])
            self.discard(socket)
            with suppress(Exception):
                await socket.close(Close.FAULT.value)
        if socket.is_behind and socket.credit:
            self.wake(socket)


class Switchboard:
    """A process's relays, with the doorbell and the timer that wake them."""

    def __init__(self) -> None:
        self.sockets = 0
        self._relays: dict[type[Socket], Relay] = {}
        self._tasks = [asyncio.create_task(job) for job in (self._listen(), self._keep_time())]

    def relay_of(self, kind: type[Socket]) -> Relay:
        if kind not in self._relays:
            self._relays[kind] = Relay(kind)
            self._tasks.append(asyncio.create_task(self._relays[kind].serve()))
        return self._relays[kind]

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _listen(self) -> None:
        async for golem_ids in doorbell.rings():
            for relay in self._relays.values():
                if golem_ids:
                    relay.ring(golem_ids)
                else:
                    relay.look_at_all()

    async def _keep_time(self) -> NoReturn:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            for relay in self._relays.values():
                relay.look_at_all()


class Switched(BaseMiddleware):
    """Gives sockets their `Switchboard`, which runs while any is open."""

    _board: Switchboard | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        board = self._board = self._board or Switchboard()
        board.sockets += 1
        try:
            return await super().__call__({**scope, "switchboard": board}, receive, send)
        finally:
            board.sockets -= 1
            if not board.sockets:
                board.stop()
                self._board = None
