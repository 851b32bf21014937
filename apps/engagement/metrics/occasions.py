"""Reading the event log for what owners might answer, and for their answers."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from apps.common.cursors import settled_id
from apps.engagement.metrics import anonymous_ids
from apps.engagement.models import LogCursor, Occasion, Visit
from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events import conduct, learning, life
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem
from apps.golems.spectre.look import age_at

Kind = Occasion.Kind

MOST_AT_ONCE = 200_000
# A page in view is heard from every few seconds.
IN_VIEW = timedelta(seconds=25)
_READ = (
    learning.DreamEnded,
    life.PhaseChanged,
    life.Died,
    life.DayEnded,
    life.Booted,
    conduct.Fed,
)


def sweep() -> None:
    if (newest := settled_id(GolemEvent)) is None:
        return
    # What came before the first sweep has no real time to go by.
    cursor, _ = LogCursor.objects.get_or_create(id=1, defaults={"event_id": newest})
    through = min(newest, cursor.event_id + MOST_AT_ONCE)
    if through <= cursor.event_id:
        return
    events = list(GolemEvent.objects.after_id(cursor.event_id, through=through).of(*_READ))
    owned = Golem.objects.filter(owner__is_active=True).only("owner", "parent", "born_at")
    golems = owned.in_bulk({event.golem_id for event in events})
    with transaction.atomic():
        if LogCursor.objects.filter(event_id=cursor.event_id).update(event_id=through):
            for event in events:
                if golem := golems.get(event.golem_id):
                    _read(event, golem)


def dreams_seen(owner_key: str, golem_key: str) -> None:
    _answer(Kind.DREAM, owner_key, golem_key)


def _read(event: GolemEvent, golem: Golem) -> None:
    now, owner, key = (
        timezone.now(),
        anonymous_ids.owner_key(golem.owner_id),
        anonymous_ids.golem_key(golem.pk),
    )
    its = {"owner_key": owner, "golem_key": key}
    match event.payload:
        case learning.DreamEnded():
            Occasion.objects.create(**its, kind=Kind.DREAM, came_at=now)
        case life.PhaseChanged(is_steep_fall=True):
            Occasion.objects.get_or_create(**its, kind=Kind.DECLINE, defaults={"came_at": now})
        case conduct.Fed(by_owner=True):
            _answer(Kind.DECLINE, owner, key)
        case life.Died(cause=cause) if cause != "retired":
            Occasion.objects.create(**its, kind=Kind.DEATH, came_at=now)
        case life.Booted() if golem.parent_id:
            _answer(Kind.DEATH, owner, anonymous_ids.golem_key(golem.parent_id))
        case life.DayEnded() if _changes_age(event.at - golem.born_at):
            there = Visit.objects.filter(owner_key=owner, watching=key, seen_at__gte=now - IN_VIEW)
            seen_at = now if there.exists() else None
            Occasion.objects.create(**its, kind=Kind.NEW_AGE, came_at=now, answered_at=seen_at)


def _changes_age(seconds_lived: int) -> bool:
    return age_at(seconds_lived) != age_at(seconds_lived - DAY)


def _answer(kind: Kind, owner_key: str, golem_key: str) -> None:
    waiting = Occasion.objects.filter(
        owner_key=owner_key, golem_key=golem_key, kind=kind, answered_at=None
    )
    # Looked at first, because an update takes the write lock even when it matches nothing.
    if waiting.exists():
        waiting.update(answered_at=timezone.now())
