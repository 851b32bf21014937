"""Keeping what an owner has told a Golem, coming back to it, and erasing it."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from apps.golems.models import Golem
from apps.voice import calls
from apps.voice.models import Memory

MOST_KEPT = 200
ASKS_AFTER = timedelta(hours=6)

_MOST_WATCHED = 8
_SMALL_TALK = {"greeting", "condition", "news"}


def keep(golem: Golem, memories: Sequence[Memory]) -> None:
    """A new name replaces the old one, and so do the same words said again."""
    for memory in memories:
        same = golem.memories.filter(kind=memory.kind)
        if memory.kind != Memory.Kind.NAME:
            same = same.filter(text=memory.text, brought_up=False)
        same.delete()
        memory.save()
    if memories:
        others = golem.memories.exclude(kind=Memory.Kind.NAME).order_by("-pk")
        golem.memories.filter(pk__in=list(others.values_list("pk", flat=True)[MOST_KEPT:])).delete()


def bring_up(golem: Golem, reply: str, topics: Sequence[str]) -> str | None:
    """What to add to `reply`: a forecast or advice that is now decided, or an earlier trouble."""
    waiting, vitals = golem.memories.filter(brought_up=False), golem.vitals
    for memory in waiting.exclude(call=None).order_by("call__due")[:_MOST_WATCHED]:
        if calls.result(memory, vitals.at) or memory.call["due"] <= vitals.at:
            waiting.filter(pk=memory.pk).update(brought_up=True)
            standing = calls.standing(memory, vitals)
            return None if standing in reply else f"One more thing. {standing}"
    troubles = waiting.filter(kind=Memory.Kind.TROUBLE, created_at__lt=timezone.now() - ASKS_AFTER)
    if _SMALL_TALK.intersection(topics) and (trouble := troubles.last()):
        troubles.update(brought_up=True)
        return f"You told me “{trouble.text}”. Is it any better?"
    return None


def erase(golem: Golem, memory_id: int | None) -> int:
    """One, or all for None. Returns how many there were."""
    kept = golem.memories.all()
    return (kept if memory_id is None else kept.filter(pk=memory_id)).delete()[0]
