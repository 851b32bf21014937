"""A message to a Discord channel's webhook."""

import json
import re
from http import HTTPStatus

from apprise.plugins.discord import NotifyDiscord
from django.conf import settings

from apps.engagement.models import Channel, Message
from apps.engagement.news import keys
from apps.engagement.news.senders import http
from apps.engagement.news.senders.apprise_requests import NOWHERE, written_by
from apps.engagement.news.senders.failures import Gone
from apps.engagement.news.senders.lengths import fit, utf16_units

MOST_CHARACTERS = 2000
SUPPRESS_EMBEDS = 1 << 2

# Emphasis, code, quotes, headings, lists, links, mentions and emoji.
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]@:-]|(?<=\d)\.(?= )")


def send(channel: Channel, message: Message) -> None:
    hook = keys.unseal(channel.sealed)
    plugin = NotifyDiscord(
        hook["id"], hook["token"], thread=hook["thread"], avatar=False, flags=SUPPRESS_EMBEDS
    )
    # With no version, Discord answers as an old one, whose `retry_after` is in milliseconds.
    plugin.notify_url = f"https://{NOWHERE}/api/v10/webhooks"
    request = written_by(plugin, settings.DISCORD_URL, body=_content(message))
    # Apprise has no way to forbid mentions. Without `wait`, an unsaved message is no error.
    request.data = json.dumps(json.loads(request.data) | {"allowed_mentions": {"parse": []}})
    request.params = {**request.params, "wait": "true"}
    answer = http.post(request, "Discord")
    if answer.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        raise Gone("Discord no longer has this webhook. Make another, and add that.")
    if not answer.is_success:
        raise answer.failure("Discord", answer.data.get("retry_after"))


def _content(message: Message) -> str:
    head, foot = f"**{_literal(fit(message.subject, 250))}**\n", f"\n<{message.link}>"
    room = MOST_CHARACTERS - utf16_units(head + foot)
    return head + _literal(fit(message.body, room, lambda text: utf16_units(_literal(text)))) + foot


def _literal(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
