"""The socket that toasts come by: what is worth an interruption, from all of a person's Golems."""

import re
from typing import Any, cast
from urllib.parse import parse_qs

from apps.accounts.models import User
from apps.achievements import announcements
from apps.checkin.sections import MINOR, TIERS, tier_of
from apps.events.models import GolemEvent, Stream
from apps.golems.mind.events.learning import InsightFormed
from apps.golems.models import Golem
from apps.portal.happenings import url_of
from apps.portal.sockets import Follower, Frame

MOST_A_FRAME = 3
# Any further behind than this, and it is news for the Hearth's summary rather than for a toast.
FURTHEST_BEHIND = 2_000

_CURSOR = re.compile(r"([0-9]{1,18})-([0-9]{1,18})")


class NewsStream(Follower):
    """Looks every two seconds, so however fast the world runs, a reader gets a trickle."""

    async def open(self) -> bool:
        self.user = cast(User, self.scope["user"])
        after = parse_qs(self.scope["query_string"].decode("latin-1")).get("after")
        self.read = after and {int(key): int(head) for key, head in _CURSOR.findall(after[0])}
        self.honours: frozenset[tuple[str, int]] = frozenset()
        return self.user.is_authenticated

    def next_frame(self) -> Frame | None:
        theirs = Golem.objects.filter(owner=self.user)
        # One that has just died is followed for this one frame more.
        followed = theirs.living() | theirs.filter(pk__in=self.read or ())
        golems = {golem.pk: golem for golem in followed.only("name", "died_at")}
        heads = dict(Stream.objects.filter(pk__in=golems).values_list("pk", "last_sequence"))
        found = [
            news
            for key, head in heads.items()
            if self.read and head > self.read.get(key, head)
            for news in self._news(golems[key], max(self.read[key], head - FURTHEST_BEHIND), head)
        ]
        is_first = self.read is None
        self.read = {key: head for key, head in heads.items() if golems[key].is_alive}
        has_honours = self._has_new_honours()
        if not (found or is_first or has_honours):
            return None
        # An insight goes before the dream that it came from, since only the first may be shown.
        found.sort(key=lambda news: (TIERS.index(news["tier"]), news["confidence"] is None))
        critical = sum(news["tier"] == "critical" for news in found)
        return {
            "type": "news",
            "through": ".".join(f"{key}-{head}" for key, head in self.read.items()) or "none",
            "news": found[: max(critical, MOST_A_FRAME)],
            "honours": has_honours,
        }

    def _has_new_honours(self) -> bool:
        """An unlock or a ceremony is gold news."""
        known = self.honours
        if "high" in self._wanted:
            self.honours = frozenset(announcements.owed([self.user.pk])[self.user.pk])
        return bool(self.honours - known)

    @property
    def _wanted(self) -> tuple[str, ...]:
        return TIERS[: TIERS.index(self.user.toasts) + 1] if self.user.toasts in TIERS else ()

    def _news(self, golem: Golem, after: int, through: int) -> list[dict[str, Any]]:
        """Newest first. Of a Golem's dangers, only the latest."""
        wanted = self._wanted
        events = GolemEvent.objects.filter(
            golem_id=golem.pk, routine=False, sequence__range=(after + 1, through)
        )
        found: list[dict[str, Any]] = []
        for event in events.exclude(type__in=MINOR).order_by("-sequence"):
            payload, tier = event.payload, tier_of(event.payload)
            if tier not in wanted or (tier == "critical" and any(n["tier"] == tier for n in found)):
                continue
            found.append(
                {
                    "tier": tier,
                    "golem_id": golem.pk,
                    "golem": golem.name,
                    "sentence": payload.sentence(),
                    "url": url_of(event, owner=True) or golem.get_absolute_url(),
                    "confidence": payload.confidence
                    if isinstance(payload, InsightFormed)
                    else None,
                }
            )
        return found
