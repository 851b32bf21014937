"""An email, by the operator's mail server."""

from contextlib import suppress
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage

from apps.common.errors import Refusal
from apps.common.redaction import redact
from apps.engagement.models import Channel, Message
from apps.engagement.news import email_channel
from apps.engagement.news.senders import smtp
from apps.engagement.news.senders.failures import Rejected, Unacknowledged, Undelivered


def send(channel: Channel, message: Message) -> None:
    """A failure has the mail server's own words, which are for the operator."""
    try:
        server = smtp.server()
    except Refusal as refusal:  # mail was turned off while this waited
        raise Undelivered(str(refusal)) from None
    try:
        server.open()
        server.send_messages([_email(channel, message)])
    except (OSError, ValueError) as error:
        raise _kind_of(error)(redact(str(error))) from None
    finally:
        with suppress(OSError):
            server.close()


def _kind_of(error: Exception) -> type[Undelivered]:
    match error:
        case SMTPRecipientsRefused() if min(code for code, _ in error.recipients.values()) >= 500:
            return Rejected
        case SMTPDataError() if error.smtp_code >= 500:
            return Rejected
        case smtp.NoAcknowledgementError():
            return Unacknowledged
        case OSError():  # as is every SMTP error
            return Undelivered
    return Rejected  # an address that SMTP cannot carry


def _email(channel: Channel, message: Message) -> EmailMessage:
    domain = settings.MAIL_FROM.rpartition("@")[2].rstrip("> ")
    headers = {"Message-ID": f"<{message.public_id}@{domain}>", "Auto-Submitted": "auto-generated"}
    body = f"{message.body}\n\n{message.link}".rstrip()
    if message.topic != Message.CONFIRMATION:
        leave = email_channel.link(channel, "unsubscribe")
        body += f"\n\n-- \nYou asked Bardo Portal for this email. To stop them all:\n{leave}"
        headers["List-Unsubscribe"] = f"<{leave}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return EmailMessage(
        message.subject, body, settings.MAIL_FROM, [channel.address], headers=headers
    )
