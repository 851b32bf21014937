"""Giving an owner an achievement, once."""

from django.db import transaction

from apps.achievements.catalogue import BY_KEY, Achievement
from apps.achievements.models import LastWordsRead, Unlock
from apps.events.models import GolemEvent
from apps.golems import looks
from apps.golems.models import Golem
from apps.market import clock


@transaction.atomic
def award(owner_id: int, achievement: Achievement, event: GolemEvent | None, at: int) -> None:
    """The Golem that `event` happened to wears it."""
    unlock, is_new = Unlock.objects.get_or_create(
        owner_id=owner_id,
        key=achievement.key,
        defaults={"golem_id": event.golem_id if event else None, "at": at},
    )
    if is_new and event:
        looks.adorn(event, key=seal_key(unlock), reason=achievement.name, secret=achievement.hidden)


def seal_key(unlock: Unlock) -> str:
    """Strangers can read the key of a mark, so a hidden one's says nothing."""
    return f"secret-{unlock.pk}" if BY_KEY[unlock.key].hidden else unlock.key


def opened_last_words(owner_id: int, golem: Golem) -> None:
    """Call when a person has been shown these last words. Each Golem's count once."""
    read = LastWordsRead.objects.filter(owner_id=owner_id)
    if golem.is_alive or read.filter(golem=golem).exists():
        return
    scholar = BY_KEY["death_scholar"]
    with transaction.atomic():
        read.get_or_create(owner_id=owner_id, golem=golem)
        if read.count() >= scholar.goal.need:
            award(owner_id, scholar, _latest_event(owner_id), clock.now())


def _latest_event(owner_id: int) -> GolemEvent | None:
    """Of the owner's youngest Golem, and a living one if there is any."""
    golems = Golem.objects.filter(owner_id=owner_id).order_by("-pk").values_list("pk", flat=True)
    wearer = golems.filter(died_at=None).first() or golems.first()
    return GolemEvent.objects.filter(golem_id=wearer or 0).order_by("sequence").last()
