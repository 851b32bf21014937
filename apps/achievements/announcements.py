"""What an owner has earned and not yet been shown."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from apps.achievements.catalogue import BY_KEY, RARITIES
from apps.achievements.models import Promotion, Unlock

LONGEST_QUEUE = 3


class Announcement(NamedTuple):
    subject: Unlock | Promotion
    more: int = 0  # unlocks that will have no announcement of their own


def owed(owner_ids: Collection[int]) -> defaultdict[int, set[tuple[str, int]]]:
    """By owner. Names each, so that a caller can tell new ones from those that it knows of."""
    found: defaultdict[int, set[tuple[str, int]]] = defaultdict(set)
    for model, owner in ((Unlock, "owner_id"), (Promotion, "golem__owner_id")):
        rows = model._default_manager.filter(announced=False, **{f"{owner}__in": owner_ids})
        for owner_id, pk in rows.values_list(owner, "pk"):
            found[owner_id].add((model.__name__, pk))
    return found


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
