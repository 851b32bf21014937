"""A message to a topic on an ntfy server. It is plain text, in JSON."""

import json
from http import HTTPStatus

from apprise.plugins.ntfy import NotifyNtfy

from apps.engagement.models import Channel, Message, Topic
from apps.engagement.news import keys
from apps.engagement.news.senders import http
from apps.engagement.news.senders.apprise_requests import NOWHERE, written_by
from apps.engagement.news.senders.failures import Rejected, Undelivered
from apps.engagement.news.senders.lengths import fit

# Counted as escaped JSON, which is never shorter. A longer message would become an attachment.
MOST_BYTES = 4096
MOST_TITLE_BYTES = 1000


def send(channel: Channel, message: Message) -> None:
    topic = keys.unseal(channel.sealed)
    plugin = NotifyNtfy(
        targets=[topic["topic"]],
        host=NOWHERE,
        secure=True,
        auth="token" if topic["token"] else "basic",
        token=topic["token"],
        click=message.link,
        priority="high" if message.topic == Topic.NEAR_DEATH else None,
        include_image=False,
    )
    request = written_by(
        plugin,
        topic["server"],
        title=fit(message.subject, MOST_TITLE_BYTES, _size),
        body=fit(message.body, MOST_BYTES, _size),
    )
    if topic["user"] and not topic["token"]:
        request.auth = topic["user"].encode(), topic["password"].encode()
    answer = http.post(request, "The ntfy server")
    if answer.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        raise Rejected("The ntfy server guards this topic. Add it again, with an access token.")
    if not answer.is_success:
        raise answer.failure("The ntfy server")
    if "id" not in answer.data:
        raise Undelivered("Something answered at that address, but not as an ntfy server does.")


def _size(text: str) -> int:
    return len(json.dumps(text))
