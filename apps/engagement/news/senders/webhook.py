"""A JSON event, signed as Standard Webhooks specifies."""

import json
from http import HTTPStatus

import requests
from django.utils import timezone
from standardwebhooks import Webhook

from apps.engagement.models import Channel, Message
from apps.engagement.news import keys
from apps.engagement.news.senders import http
from apps.engagement.news.senders.failures import Gone, Undelivered


def send(channel: Channel, message: Message) -> None:
    hook, now = keys.unseal(channel.sealed), timezone.now()
    told = {"subject": message.subject, "text": message.body, "url": message.link}
    event = {
        "type": f"news.{message.topic}",
        "timestamp": message.created_at.isoformat(timespec="seconds"),
        "data": told | message.facts,
    }
    # A full stop separates the parts that are signed, so an id may have none.
    body, event_id = json.dumps(event), "msg_" + message.public_id.replace(".", "_")
    headers = {
        "Content-Type": "application/json",
        "webhook-id": event_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(hook["secret"]).sign(event_id, now, body),
    }
    answer = http.post(requests.Request("POST", hook["url"], headers, data=body), "Your server")
    if answer.status == HTTPStatus.GONE:
        raise Gone("Your server answered 410 Gone. A test that it accepts starts the news again.")
    if not answer.is_success:
        # The standard retries every other status, since a receiver may be mended meanwhile.
        failure = answer.failure("Your server")
        raise Undelivered(str(failure), failure.wait_seconds)
