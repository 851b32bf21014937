"""Achievements as pages show them. A hidden one is masked before it reaches a template."""

from typing import NamedTuple

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.urls import reverse
from django.utils.safestring import SafeString

from apps.achievements import awards, progress
from apps.achievements.catalogue import BY_KEY, CATALOGUE, CATEGORIES, Achievement
from apps.achievements.models import Unlock
from apps.achievements.progress import MASK, AchievementProgress, Shares
from apps.golems.models import Golem
from apps.portal.achievements import seal_drawing

_PLACES = {
    each.key: (family, member)
    for family, category in enumerate(CATEGORIES)
    for member, each in enumerate(each for each in CATALOGUE if each.category == category)
}


class Seal(NamedTuple):
    achievement: Achievement
    unlock: Unlock | None
    have: float
    share: float
    holders: int
    owners: int

    @property
    def is_masked(self) -> bool:
        return self.achievement is MASK

    @property
    def url(self) -> str:
        return reverse("achievements:achievement", args=[self.achievement.key])

    @property
    def reached(self) -> str:
        _, need, unit, _ = self.achievement.goal
        if unit == "%":
            return f"{self.have:g}% of {need}%"
        return f"{self.have:,g} of {need:,} {unit}".strip()

    @property
    def engraving(self) -> SafeString:
        if self.is_masked:
            return seal_drawing.MASKED
        return seal_drawing.engraving(
            *_PLACES[self.achievement.key], self.achievement.rarity, self.share
        )

    def matches(self, query: str) -> bool:
        """Every word must be somewhere in it."""
        _, name, category, rarity, condition, _ = self.achievement
        text = f"{name} {category} {rarity} {condition}".casefold()
        return not self.is_masked and all(word in text for word in query.casefold().split())


def of_owner(owner_id: int | None) -> list[Seal]:
    shares = progress.shares()
    return [_seal(each, shares) for each in progress.of_owner(owner_id)]


def of_unlock(unlock: Unlock) -> Seal:
    return _seal(_earned(unlock), progress.shares())


def worn_by(golem: Golem, *, for_owner: bool) -> list[Seal]:
    """To anyone else a hidden one is masked, even if they have earned it too."""
    shares = progress.shares()
    unlocks = Unlock.objects.filter(golem=golem).select_related("golem").defer("golem__rack")
    earned = map(_earned, unlocks.order_by("at", "pk"))
    masked = AchievementProgress(MASK, 0, None)
    return [
        _seal(masked if each.achievement.hidden and not for_owner else each, shares)
        for each in earned
    ]


def open_last_words(reader: AbstractBaseUser | AnonymousUser, golem: Golem) -> bool:
    """Whether a page may show them to this reader. If so, they count as read."""
    may_read = golem.is_owned_by(reader) or "last_words" in golem.shared
    if may_read and reader.pk:
        awards.opened_last_words(reader.pk, golem)
    return may_read


def _earned(unlock: Unlock) -> AchievementProgress:
    achievement = BY_KEY[unlock.key]
    return AchievementProgress(achievement, achievement.goal.need, unlock)


def _seal(each: AchievementProgress, shares: Shares) -> Seal:
    holders = shares.holders.get(each.achievement.key, 0)
    return Seal(each.achievement, each.unlock, each.have, each.fraction, holders, shares.owners)
