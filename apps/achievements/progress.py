"""Where an owner stands on each achievement. What is hidden and unearned is masked here."""

from math import floor
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q

from apps.accounts.models import User
from apps.achievements.catalogue import CATALOGUE, Achievement, Goal
from apps.achievements.measures import Figures, LifeFigures
from apps.achievements.models import LastWordsRead, Tally, Unlock
from apps.golems.models import Golem

# Even a rarity would tell one from another.
MASK = Achievement("", "???", "hidden", "common", "", Goal(""))


class AchievementProgress(NamedTuple):
    achievement: Achievement
    have: float
    unlock: Unlock | None

    @property
    def masked(self) -> bool:
        return self.achievement is MASK

    @property
    def need(self) -> int:
        return self.achievement.goal.need

    @property
    def fraction(self) -> float:
        return self.have / self.need


class Shares(NamedTuple):
    holders: dict[str, int]  # by key; one that nobody has is missing
    owners: int


def of_owner(owner_id: int | None) -> list[AchievementProgress]:
    """All, in the catalogue's order, in three queries. A visitor is None."""
    unlocks = Unlock.objects.filter(owner_id=owner_id or 0).select_related("golem__mind")
    earned = {unlock.key: unlock for unlock in unlocks.defer("golem__rack", "golem__mind__state")}
    lives = _lives(owner_id or 0)
    return [_progress(each, lives, earned.get(each.key)) for each in CATALOGUE]


def shares() -> Shares:
    """An owner is anyone still here who has hatched a Golem or earned something."""
    present = Unlock.objects.filter(owner__departed_at=None)
    has_golem, has_unlock = (
        Exists(model.objects.filter(owner=OuterRef("pk"))) for model in (Golem, Unlock)
    )
    return Shares(
        dict(present.values_list("key").annotate(Count("pk"))),
        User.objects.filter(Q(has_golem) | Q(has_unlock), departed_at=None).count(),
    )


def _progress(
    achievement: Achievement, lives: list[LifeFigures], unlock: Unlock | None
) -> AchievementProgress:
    measure, need, unit, scope = achievement.goal
    if unlock:
        return AchievementProgress(achievement, need, unlock)
    if achievement.hidden:
        return AchievementProgress(MASK, 0, None)
    have = max(0, scope(lives, measure))
    # Rounded down and kept short of the goal, so that a full bar always means an unlock.
    if unit in ("%", "days") and have % 1:
        return AchievementProgress(achievement, min(floor(10 * have), 10 * need - 1) / 10, None)
    return AchievementProgress(achievement, min(floor(have), need - 1), None)


def _lives(owner_id: int) -> list[LifeFigures]:
    rows = Tally.objects.filter(golem__owner_id=owner_id).values_list(
        "golem__founder_id",
        "golem__died_at",
        "figures",
        # These move at every heartbeat, and the reader does not follow heartbeats.
        "golem__mind__vitals__tick",
        "golem__mind__vitals__counts__predictions",
    )
    read = LastWordsRead.objects.filter(owner_id=owner_id).count()
    lives = [LifeFigures(None, False, Figures(numbers={"last_words_read": read}))]
    for founder_id, died_at, stored, ticks, predictions in rows:
        figures = Figures.model_validate(stored)
        figures.numbers |= {"ticks": ticks or 0, "predictions": predictions or 0}
        lives.append(LifeFigures(founder_id, died_at is None, figures))
    return lives
