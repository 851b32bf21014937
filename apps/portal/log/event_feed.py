"""Events as a page lists them: a sentence, a weight, and where to read more."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse

from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events import art
from apps.nfts import artworks


class FeedItem(NamedTuple):
    event: GolemEvent
    sentence: str
    tone: str
    url: str
    reason: str  # for its owner, where the sentence is public and cannot give it


def feed_items(events: Iterable[GolemEvent], *, owner: bool) -> list[FeedItem]:
    """`events` must already be those that this reader may see."""
    events = list(events)
    artworks.retitle(events)
    return [
        FeedItem(
            event,
            event.payload.sentence_for(owner=owner),
            event.payload.tone,
            url_of(event, owner=owner),
            _reason(event) if owner else "",
        )
        for event in events
    ]


def _reason(event: GolemEvent) -> str:
    return event.payload.rationale if isinstance(event.payload, art.Rated) else ""


def url_of(event: GolemEvent, *, owner: bool) -> str:
    """Where to read more of it, or nothing."""
    link = event.payload.link(event.golem_id)
    return reverse(link.route, args=link.args) if link and (owner or link.public) else ""
