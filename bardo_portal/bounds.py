"""Two bounds that Daphne lacks. Both lie beneath ASGI, so no middleware could set them.

It takes in a whole request before the application hears of it, and it queues whatever is sent to a
socket, whether or not the other end reads.
"""

# ruff: noqa: N802 - the names are Twisted's

from typing import Any

from daphne import http_protocol, ws_protocol

LARGEST_BODY_BYTES = 8 * 2**20
# A full Library's export, and its form.
LARGEST_IMPORT_BYTES = 17 * 2**20
IMPORT_PATH = b"/library/import/"
LARGEST_BACKLOG_BYTES = 2**20
# Hanging up on a browser that is still sending would make it lose our answer.
LINGER_SECONDS = 5


def _too_large(limit: int) -> bytes:
    refusal = f"That is over {limit >> 20} MB, the most that this portal accepts.\n"
    return (
        "HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nConnection: close\r\n"
        f"Content-Length: {len(refusal)}\r\n\r\n{refusal}"
    ).encode()


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    _limit = LARGEST_BODY_BYTES
    _received = 0
    _is_refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        # Twisted gives a request its path only once the body is in.
        if getattr(self.channel, "_path", None) == IMPORT_PATH:
            self._limit = LARGEST_IMPORT_BYTES
        if length is not None and length > self._limit:
            self.requestHeaders.removeHeader(b"Expect")  # or Twisted would ask for the body
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._is_refused:
            return
        if self._received > self._limit:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *line: bytes) -> None:
        if self._is_refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*line)

    def _refuse(self) -> None:
        self._is_refused = True
        transport = self.channel.transport
        transport.write(_too_large(self._limit))
        self.channel.callLater(LINGER_SECONDS, transport.abortConnection)


class BoundedSocket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    """Twisted pauses a producer when the network is full, and resumes it once all is sent."""

    _backlog: int | None = None

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.unregisterProducer()  # the HTTP request that it began as
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self._backlog = self._backlog or 0

    def resumeProducing(self) -> None:
        self._backlog = None

    def stopProducing(self) -> None:
        pass

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self._backlog is not None:
            self._backlog += len(data)
            if self._backlog > LARGEST_BACKLOG_BYTES:
                self.transport.abortConnection()
                return
        super().sendData(data, *args, **kwargs)


def impose() -> None:
    """Daphne has no setting for either class, and looks both up for each new connection."""
    http_protocol.WebRequest = BoundedRequest
    ws_protocol.WebSocketFactory.protocol = BoundedSocket
