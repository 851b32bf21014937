"""Web Push: encrypted for one browser (RFC 8291), and signed with the portal's key (RFC 8292)."""

import json
import time
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from py_vapid import Vapid
from pywebpush import WebPusher

from apps.engagement.models import Channel, Message, Topic
from apps.engagement.news import keys
from apps.engagement.news.senders import http
from apps.engagement.news.senders.failures import Gone
from apps.engagement.news.senders.lengths import fit

MOST_BYTES = 3993  # encrypted, they are the 4,096 that every push service must take
KEPT_SECONDS = 12 * 3600  # by the service, for a browser that is offline
SIGNED_FOR_SECONDS = 12 * 3600  # a day is the most

_URGENT = (Topic.NEAR_DEATH, Topic.DECISION, Topic.OUTBID, Topic.PRICE, Message.TEST)


def send(channel: Channel, message: Message) -> None:
    browser = keys.unseal(channel.sealed)
    endpoint = browser.pop("endpoint")
    pusher = WebPusher({"endpoint": endpoint, "keys": browser})
    headers = {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_SECONDS),
        "Urgency": "high" if message.topic in _URGENT else "normal",
        **_authorization(endpoint, channel.origin),
    }
    body = pusher.encode(_payload(message))["body"]
    answer = http.post(requests.Request("POST", endpoint, headers, data=body), "The push service")
    if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise Gone("That browser no longer takes notifications. Turn them on in it again.")
    if not answer.is_success:
        raise answer.failure("The push service")


def _authorization(endpoint: str, origin: str) -> dict[str, str]:
    claims = {
        "aud": f"https://{urlsplit(endpoint).netloc}",
        "exp": int(time.time()) + SIGNED_FOR_SECONDS,
        "sub": f"https://{urlsplit(origin).netloc}",
    }
    # Its own check of `sub` refuses a port.
    return dict(Vapid(keys.vapid_key(), conf={"no-strict": True}).sign(claims))


def _payload(message: Message) -> bytes:
    """As static/js/news/service-worker.js reads it."""
    shown = {"title": fit(message.subject, 200), "path": message.path, "tag": message.public_id}

    def encoded(body: str) -> bytes:
        return json.dumps(shown | {"body": body}, ensure_ascii=False).encode()

    return encoded(fit(message.body, MOST_BYTES, lambda body: len(encoded(body))))
