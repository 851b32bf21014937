"""What an owner has earned and not yet been shown."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from apps.achievements.catalogue import BY_KEY, RARITIES
from apps.achievements.models import Promotion, Unlock

LONGEST_QUEUE = 3


class Announcement(NamedTuple):
    subject: Unlock | Promotion
    more: int = 0  # unlocks that will have no announcement of their own


def owed(owner_id: int) -> frozenset[tuple[str, int]]:
    """Names each, so that a caller can tell new ones from those that it knows of."""
    return frozenset(
        (rows.model.__name__, pk)
        for rows in (_unlocks(owner_id), _promotions(owner_id))
        for pk in rows.values_list("pk", flat=True)
    )


@transaction.atomic
def claim(owner_id: int) -> Announcement | None:
    """The next one, which is then never given again. A long queue becomes its rarest alone."""
    unlocks = list(_unlocks(owner_id).select_for_update().order_by("at", "pk"))
    if unlocks:
        told = unlocks if len(unlocks) > LONGEST_QUEUE else unlocks[:1]
        _unlocks(owner_id).filter(pk__in=[each.pk for each in told]).update(announced=True)
        rarest = max(told, key=lambda each: RARITIES.index(BY_KEY[each.key].rarity))
        return Announcement(rarest, len(told) - 1)
    promotions = _promotions(owner_id)
    highest = promotions.select_for_update(of=["self"]).order_by("-tier", "pk").first()
    if highest is None:
        return None
    promotions.filter(golem__founder=highest.golem.founder_id).update(announced=True)
    return Announcement(highest)


def _unlocks(owner_id: int) -> QuerySet[Unlock]:
    return Unlock.objects.filter(owner_id=owner_id, announced=False)


def _promotions(owner_id: int) -> QuerySet[Promotion]:
    return Promotion.objects.filter(golem__owner_id=owner_id, announced=False)
