"""Handing written messages to the operator's mail server."""

import logging
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from apps.common.redaction import redact
from apps.common.sweeps import for_one_turn
from apps.engagement.mail import smtp, subscribing
from apps.engagement.models import Message

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 10  # each waits twice as long as the last: eight hours in all
FIRST_RETRY = timedelta(minutes=1)
MESSAGES_A_SWEEP = 10
# No further message is begun after this, since mints wait behind it on the errand worker.


def send_due() -> None:
    due = Message.objects.filter(status=Message.Status.WAITING, due_at__lte=timezone.now())
    oldest = list(due.select_related("subscription").order_by("pk")[:MESSAGES_A_SWEEP])
    if not oldest:
        return
    server = smtp.server()
    try:
        server.open()
    except OSError as error:  # as is every SMTP error
        for message in filter(_claim, oldest):
            _note_failure(message, error, final=False)
    else:
        for message in for_one_turn(filter(_claim, oldest)):
            if not _send(message, server):
                break
    finally:
        with suppress(OSError):
            server.close()


def _claim(message: Message) -> bool:
    """Sets the next try before making this one, so a crash delays it and no rival sends it too."""
    unclaimed = Message.objects.filter(
        pk=message.pk, status=Message.Status.WAITING, attempts=message.attempts
    )
    retry_at = timezone.now() + FIRST_RETRY * 2**message.attempts
    message.attempts += 1
    return bool(unclaimed.update(attempts=message.attempts, due_at=retry_at))


def _send(message: Message, server: smtp.Server) -> bool:
    """False if the connection is of no more use."""
    row = Message.objects.filter(pk=message.pk)
    try:
        server.send_messages([_email(message)])
    except SMTPRecipientsRefused as error:
        codes = [code for code, _ in error.recipients.values()]
        _note_failure(message, error, final=min(codes) >= 500)
    except SMTPDataError as error:
        _note_failure(message, error, final=error.smtp_code >= 500)
    except ValueError as error:  # an address that SMTP cannot carry
        _note_failure(message, error, final=True)
    except smtp.NoAcknowledgementError as error:
        # A slow server still delivers, so each further try would be one more copy.
        row.update(status=Message.Status.UNANSWERED, last_error=redact(str(error)))
        logger.warning("Email %d is not sent again. %s", message.pk, error)
        return False
    except OSError as error:
        _note_failure(message, error, final=False)
        return False
    else:
        row.update(status=Message.Status.SENT, last_error="")
    return True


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
