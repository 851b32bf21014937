"""Events as a page lists them: a sentence, a weight, and where to read more."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse

from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events import art, conduct, kin, learning, life
from apps.portal.tokens import artworks

_GOLD = (learning.InsightFormed, life.MilestoneReached, conduct.ApprovalRequested, art.BurnProposed)
_GRAVE = (life.Died, conduct.TradingHalted, life.TokenFailed, art.Burned)
_PAGE_BY_FIELD = (
    ("trade_id", "vault:trade"),
    ("entry_id", "grimoire:entry"),
    ("episode_id", "grimoire:episode"),
    ("day_id", "days:day"),
)


class Happening(NamedTuple):
    event: GolemEvent
    sentence: str
    tone: str
    url: str
    reason: str  # for its owner, where the sentence is public and cannot give it


def happenings(events: Iterable[GolemEvent], *, owner: bool) -> list[Happening]:
    """`events` must already be those that this reader may see."""
    events = list(events)
    artworks.retitle(events)
    return [
        Happening(
            event,
            event.payload.sentence(),
            _tone(event),
            url_of(event, owner=owner),
            _reason(event) if owner else "",
        )
        for event in events
    ]


def _reason(event: GolemEvent) -> str:
    return event.payload.rationale if isinstance(event.payload, art.Rated) else ""


def _tone(event: GolemEvent) -> str:
    payload = event.payload
    return "gold" if isinstance(payload, _GOLD) else "grave" if isinstance(payload, _GRAVE) else ""


def url_of(event: GolemEvent, *, owner: bool) -> str:
    """Where to read more of it, or nothing."""
    payload = event.payload
    if isinstance(payload, (life.TokenMinted, art.ArtNews)):
        return reverse("tokens:token", args=[payload.token_id])
    if not owner:
        return ""
    if isinstance(payload, (art.BurnProposed, conduct.ApprovalRequested, conduct.ApprovalSettled)):
        return reverse("decisions:index")
    if isinstance(payload, art.ToldOfArt):
        return reverse("tokens:token", args=[payload.token_id])
    if isinstance(payload, (learning.DreamEnded, learning.HypothesisDecided)):
        return reverse("dreams:dream", args=[event.golem_id, payload.cycle_id])
    if isinstance(payload, kin.LoreTaken) and payload.entry_ids:
        return reverse("grimoire:entry", args=[event.golem_id, payload.entry_ids[0]])
    if isinstance(payload, (life.PhaseChanged, life.Senescence)):
        return reverse("mortality:index", args=[event.golem_id])
    for field, page in _PAGE_BY_FIELD:
        if number := getattr(payload, field, None):
            return reverse(page, args=[event.golem_id, number])
    return ""
