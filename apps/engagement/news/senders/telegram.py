"""A message from the owner's own bot."""

import html
import re
from http import HTTPStatus
from typing import Any

import requests
from apprise import NotifyFormat
from apprise.plugins.telegram import NotifyTelegram
from django.conf import settings

from apps.engagement.models import Channel, Message
from apps.engagement.news import keys
from apps.engagement.news.senders import http
from apps.engagement.news.senders.apprise_requests import NOWHERE, written_by
from apps.engagement.news.senders.failures import Gone, Rejected, Undelivered
from apps.engagement.news.senders.lengths import fit, utf16_units

MOST_CHARACTERS = 4096  # once the markup is taken out


def send(channel: Channel, message: Message) -> None:
    bot = keys.unseal(channel.sealed)
    if not bot["chat"]:
        bot["chat"] = _paired_chat(bot)
        channel.sealed = keys.seal(bot)
    plugin = NotifyTelegram(bot["token"], [bot["chat"]], detect_owner=False, preview=False)
    plugin.notify_url = f"https://{NOWHERE}/bot"
    request = written_by(
        plugin, settings.TELEGRAM_URL, body=_html(message), body_format=NotifyFormat.HTML
    )
    answer = http.post(request, "Telegram")
    if moved_to := _parameters(answer).get("migrate_to_chat_id"):
        channel.sealed = keys.seal(bot | {"chat": str(int(moved_to))})
        raise Undelivered("The group has a new id, which the portal will use from now on.")
    if not answer.is_success:
        raise _failure(answer)


def _html(message: Message) -> str:
    subject = fit(message.subject, 250)
    room = MOST_CHARACTERS - utf16_units(f"{subject}\n\n\n{message.link}")
    body = fit(message.body, room, utf16_units)
    return f"<b>{html.escape(subject)}</b>\n{html.escape(body)}\n\n{html.escape(message.link)}"


def _paired_chat(bot: dict[str, str]) -> str:
    """Apprise would take whoever wrote to the bot first, and anyone may write to a bot."""
    url = f"{settings.TELEGRAM_URL}/bot{bot['token']}/getUpdates"
    answer = http.post(requests.Request("POST", url), "Telegram")
    if answer.status == HTTPStatus.CONFLICT:
        raise Rejected("Another program reads this bot. Add it again, with the chat's number.")
    if not answer.is_success:
        raise _failure(answer)
    for update in reversed(answer.data.get("result", [])):
        post = update.get("message") or update.get("channel_post") or {}
        if bot["code"] in re.findall(r"[0-9]+", post.get("text", "")):
            return str(int(post["chat"]["id"]))
    raise Undelivered(
        f"Your bot has not been sent the code {bot['code']}. Open the bot in Telegram, press Start,"
        " send it the code, and then send a test."
    )


def _failure(answer: http.Answer) -> Undelivered:
    if answer.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        return Gone("Telegram does not know this token. Ask BotFather for it, and add it again.")
    if answer.status == HTTPStatus.FORBIDDEN:
        return Gone("The bot may not write to this chat. Start or unblock it, and send a test.")
    if "chat not found" in str(answer.data.get("description")):
        return Rejected("Telegram knows no such chat. Press Start in it, or check its number.")
    return answer.failure("Telegram", _parameters(answer).get("retry_after"))


def _parameters(answer: http.Answer) -> dict[str, Any]:
    return dict(answer.data.get("parameters") or {})
