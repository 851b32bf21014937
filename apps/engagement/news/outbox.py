"""Writing news down, once for each channel that asked for its topic."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from apps.engagement.models import Channel, Topic

# A fast world can sell a hundred dreams in a real day. Past this, the news waits on the portal.
MOST_A_DAY_ON_A_TOPIC = 20


class News(NamedTuple):
    key: str
    topic: Topic
    subject: str
    text: str
    path: str
    facts: dict[str, Any]


def post(user_id: int, found: Iterable[News]) -> None:
    """In a transaction. It locks their channels, so that none is removed meanwhile."""
    theirs = Channel.objects.listening().filter(subscription__user=user_id, ended="")
    channels = list(theirs.select_for_update(of=["self"]).order_by("pk"))
    for news in found:
        for channel in channels:
            if news.topic in channel.topics:
                _write(channel, news)


def _write(channel: Channel, news: News) -> None:
    yesterday = timezone.now() - timedelta(days=1)
    recent = channel.messages.filter(topic=news.topic, created_at__gt=yesterday)
    if recent.count() < MOST_A_DAY_ON_A_TOPIC:
        channel.messages.get_or_create(
            key=news.key,
            defaults={
                "topic": news.topic,
                "subject": " ".join(news.subject.split()),  # a header has one line
                "body": news.text,
                "path": news.path,
                "facts": news.facts,
            },
        )
