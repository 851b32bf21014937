"""The socket that toasts come by: what is worth an interruption, from all of a person's Golems."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse

from apps.achievements import announcements
from apps.engagement import price_alerts
from apps.engagement.models import PriceAlert
from apps.events import batch_reading
from apps.events.batch_reading import SequenceRange
from apps.events.models import GolemEvent, Stream
from apps.events.schema import URGENCIES
from apps.golems.mind.protocol.events.learning import InsightFormed
from apps.golems.models import Golem
from apps.portal.log.event_feed import url_of
from apps.portal.sockets.follower import Follower

MOST_A_FRAME = 3
# Any further behind than this, and it is news for the Hearth's summary rather than for a toast.
FURTHEST_BEHIND = 2_000

_CURSOR = re.compile(r"([0-9]{1,18})-([0-9]{1,18})")
_MOST_CURSORS = 50

Item = dict[str, Any]


class Followed(NamedTuple):
    pk: int
    name: str
    died_at: int | None
    head: int


class Households(NamedTuple):
    golems: dict[int, list[Followed]]  # by owner
    honours: dict[int, set[tuple[str, int]]]
    events: dict[SequenceRange, list[GolemEvent]]
    alerts: list[PriceAlert]  # met, and not yet shown on a page


class NewsStream(Follower[Households]):
    """It answers the timer alone, so however fast the world runs, a reader gets a trickle."""

    batch = 200

    @classmethod
    def admitted(cls, followers: Sequence[Self]) -> list[Self]:
        return [each for each in followers if each.admits()]

    def admits(self) -> bool:
        if self.user is None:
            return False
        after, toasts = self.after, self.user.toasts
        cursors = _CURSOR.findall(after or "")[:_MOST_CURSORS]
        self.owner_id: int = self.user.pk
        self.has_begun = after is not None
        self.cursors = {int(key): int(head) for key, head in cursors}
        self.honours: set[tuple[str, int]] = set()
        self.alerts: set[PriceAlert] = set()
        self.wanted = URGENCIES[: URGENCIES.index(toasts) + 1] if toasts in URGENCIES else ()
        return True

    @classmethod
    def read(cls, followers: Sequence[Self]) -> Households:
        owner_ids = {each.owner_id for each in followers}
        # One that has just died is followed for one frame more.
        followed = Q(died_at=None) | Q(pk__in={key for each in followers for key in each.cursors})
        head = Subquery(Stream.objects.filter(pk=OuterRef("pk")).values("last_sequence"))
        rows = Golem.objects.filter(followed, owner__in=owner_ids).annotate(head=head)
        golems = defaultdict(list)
        for owner_id, pk, name, died_at, last in rows.values_list("owner_id", *Followed._fields):
            golems[owner_id].append(Followed(pk, name, died_at, last or 0))
        unread = {each._unread(golem) for each in followers for golem in golems[each.owner_id]}
        notable = GolemEvent.objects.notable()
        return Households(
            golems,
            announcements.owed(owner_ids),
            batch_reading.read(unread, notable),
            list(price_alerts.unseen().filter(user__in=owner_ids)),
        )

    def next_frame(self, reading: Households) -> str | None:
        golems = reading.golems[self.owner_id]
        found = [
            item
            for golem in golems
            for item in self._news(golem, reading.events[self._unread(golem)])
        ]
        found = self._met_alerts(reading) + found
        self.cursors = {golem.pk: golem.head for golem in golems if golem.died_at is None}
        # An unlock or a ceremony is gold news.
        honours = reading.honours[self.owner_id] if "high" in self.wanted else set()
        has_honours, self.honours = bool(honours - self.honours), honours
        if self.has_begun and not (found or has_honours):
            return None
        self.has_begun = True
        # An insight goes before the dream that it came from, since only the first may be shown.
        found.sort(key=lambda item: (URGENCIES.index(item["tier"]), item["confidence"] is None))
        critical = sum(item["tier"] == "critical" for item in found)
        frame = {
            "type": "news",
            "through": ".".join(f"{key}-{head}" for key, head in self.cursors.items()) or "none",
            "news": found[: max(critical, MOST_A_FRAME)],
            "honours": has_honours,
        }
        return json.dumps(frame)

    def _met_alerts(self, reading: Households) -> list[Item]:
        met = {alert for alert in reading.alerts if alert.user_id == self.owner_id}
        new, self.alerts = met - self.alerts, met
        return [
            {
                "tier": "high",
                "golem_id": None,
                "golem": "Price alert",
                "sentence": alert.headline,
                "url": reverse("news:index") + "#alerts",
                "confidence": None,
            }
            for alert in new
            if "high" in self.wanted
        ]

    def _unread(self, golem: Followed) -> SequenceRange:
        after = max(self.cursors.get(golem.pk, golem.head), golem.head - FURTHEST_BEHIND)
        return SequenceRange(golem.pk, min(after, golem.head), golem.head)

    def _news(self, golem: Followed, events: list[GolemEvent]) -> list[Item]:
        """Newest first. Of a Golem's dangers, only the latest."""
        found: list[Item] = []
        for event in reversed(events):
            payload, tier = event.payload, event.payload.toast_urgency()
            is_repeat = tier == "critical" and any(item["tier"] == tier for item in found)
            if tier not in self.wanted or is_repeat:
                continue
            confidence = payload.confidence if isinstance(payload, InsightFormed) else None
            found.append(
                {
                    "tier": tier,
                    "golem_id": golem.pk,
                    "golem": golem.name,
                    "sentence": payload.sentence_for(owner=True),
                    "url": url_of(event, owner=True) or Golem(pk=golem.pk).get_absolute_url(),
                    "confidence": confidence,
                }
            )
        return found
