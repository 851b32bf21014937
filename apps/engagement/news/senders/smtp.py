"""The connection to the operator's mail server."""

import smtplib
import socket
import threading
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend

from apps.common.errors import Refusal

TIMEOUT_SECONDS = 15  # for each reply. Some servers pause before they greet.
LONGEST_SECONDS = 60  # for all of one email
_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_START_MAIL_INPUT = 354


class NoAcknowledgementError(OSError):
    """The server was given the whole message and did not answer, so it may well deliver it."""


class _Client(smtplib.SMTP):
    _last_code = 0
    _deadline: threading.Timer | None = None

    def connect(self, *args: Any, **options: Any) -> tuple[int, bytes]:
        self._deadline = threading.Timer(LONGEST_SECONDS, self._cut_off)
        self._deadline.daemon = True
        self._deadline.start()
        return super().connect(*args, **options)

    def _cut_off(self) -> None:
        if sock := self.sock:
            with suppress(OSError):
                socket.socket.shutdown(sock, socket.SHUT_RDWR)  # beneath any TLS, which is in use

    def close(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        super().close()

    def getreply(self) -> tuple[int, bytes]:
        # The reply that follows a 354 is asked for only once the whole message has been written.
        has_message = self._last_code == _START_MAIL_INPUT
        try:
            self._last_code, text = super().getreply()
        except smtplib.SMTPServerDisconnected as error:
            self._last_code = 0
            if has_message:
                raise NoAcknowledgementError(
                    f"The server took the message and did not acknowledge it: {error}"
                ) from error
            raise
        return self._last_code, text

    def starttls(self, *args: Any, **options: Any) -> tuple[int, bytes]:
        try:
            return super().starttls(*args, **options)
        except smtplib.SMTPNotSupportedError:
            raise smtplib.SMTPNotSupportedError(
                "The server at BARDO_SMTP_URL offers no STARTTLS, so nothing was sent to it."
                " Use its smtps:// port, or smtp:// with no password."
            ) from None


class _TlsClient(_Client, smtplib.SMTP_SSL):
    pass


class Server(EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _TlsClient if self.use_ssl else _Client


def server() -> Server:
    """The server at `BARDO_SMTP_URL`, not yet connected to. A password goes only over TLS."""
    wanted = "BARDO_SMTP_URL must be smtp://, smtp+tls:// or smtps://[user:password@]host[:port]"
    try:
        url = urlsplit(settings.SMTP_URL)
        port = url.port
    except ValueError:
        raise Refusal(wanted) from None
    if url.scheme not in _PORTS or not url.hostname:
        raise Refusal(wanted)
    if "@" not in settings.MAIL_FROM:
        raise Refusal("with BARDO_SMTP_URL, set BARDO_MAIL_FROM to the address that mail is from")
    return Server(
        host=url.hostname,
        port=port or _PORTS[url.scheme],
        username=unquote(url.username or ""),
        password=unquote(url.password or ""),
        use_tls=url.scheme == "smtp+tls" or (url.scheme == "smtp" and bool(url.password)),
        use_ssl=url.scheme == "smtps",
        timeout=TIMEOUT_SECONDS,
    )
