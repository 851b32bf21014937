"""Handing written messages to the operator's mail server."""

import logging
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.utils import timezone

from apps.common.errors import Refusal
from apps.common.redaction import redact
from apps.mail import subscribing
from apps.mail.models import Message

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 10  # each waits twice as long as the last: eight hours in all
FIRST_RETRY = timedelta(minutes=1)
MESSAGES_A_SWEEP = 10
# Short, since mints wait behind this on the errand worker.
TIMEOUT_SECONDS = 5
_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def server() -> EmailBackend:
    """The server at `BARDO_SMTP_URL`, not yet connected to."""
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
    return EmailBackend(
        host=url.hostname,
        port=port or _PORTS[url.scheme],
        username=unquote(url.username or ""),
        password=unquote(url.password or ""),
        use_tls=url.scheme == "smtp+tls",
        use_ssl=url.scheme == "smtps",
        timeout=TIMEOUT_SECONDS,
    )


def send_due() -> None:
    due = Message.objects.filter(status=Message.Status.WAITING, due_at__lte=timezone.now())
    oldest = due.select_related("subscription").order_by("pk")[:MESSAGES_A_SWEEP]
    claimed = [message for message in oldest if _claim(message)]
    if not claimed:
        return
    try:
        with server() as connection:
            for message in claimed:
                _send(message, connection)
    except OSError as error:  # as is every SMTP error
        for message in claimed:
            _note_failure(message, error, final=False)


def _claim(message: Message) -> bool:
    """Sets the next try before making this one, so a crash delays it and no rival sends it too."""
    unclaimed = Message.objects.filter(
        pk=message.pk, status=Message.Status.WAITING, attempts=message.attempts
    )
    retry_at = timezone.now() + FIRST_RETRY * 2**message.attempts
    message.attempts += 1
    return bool(unclaimed.update(attempts=message.attempts, due_at=retry_at))


def _send(message: Message, connection: EmailBackend) -> None:
    try:
        connection.send_messages([_email(message)])
    except SMTPRecipientsRefused as error:
        codes = [code for code, _ in error.recipients.values()]
        _note_failure(message, error, final=min(codes) >= 500)
    except SMTPDataError as error:
        _note_failure(message, error, final=error.smtp_code >= 500)
    except ValueError as error:  # an address that SMTP cannot carry
        _note_failure(message, error, final=True)
    else:
        Message.objects.filter(pk=message.pk).update(status=Message.Status.SENT, last_error="")


def _email(message: Message) -> EmailMessage:
    domain = settings.MAIL_FROM.rpartition("@")[2].rstrip("> ")
    # The same on every try, so that a mailbox can drop a repeat after a crash.
    headers = {
        "Message-ID": f"<{message.pk}.{message.created_at.timestamp():.0f}@{domain}>",
        "Auto-Submitted": "auto-generated",
    }
    body = message.body
    if message.topic:
        leave = subscribing.link(message.subscription, "unsubscribe")
        body += f"\n\n-- \nYou asked Bardo Portal for this email. To stop them all:\n{leave}"
        headers["List-Unsubscribe"] = f"<{leave}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return EmailMessage(
        message.subject, body, settings.MAIL_FROM, [message.address], headers=headers
    )


def _note_failure(message: Message, error: Exception, *, final: bool) -> None:
    gives_up = final or message.attempts >= MOST_ATTEMPTS
    waiting = Message.objects.filter(pk=message.pk, status=Message.Status.WAITING)
    status = Message.Status.FAILED if gives_up else Message.Status.WAITING
    if waiting.update(status=status, last_error=redact(str(error))):
        logger.warning("Email %d was not sent: %s", message.pk, error)
