"""Checks what owners have earned against their Golems' logs, figures and seals."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce

from apps.achievements.awards import seal_key
from apps.achievements.catalogue import BY_KEY, CATALOGUE
from apps.achievements.measures import Figures, LifeFigures
from apps.achievements.models import Tally, Unlock
from apps.common.consistent_reads import one_moment
from apps.events.models import GolemEvent, Stream
from apps.golems.mind.protocol.events.life import MilestoneReached
from apps.golems.models import Intent, Mark


def problems() -> Iterator[str]:
    tallies = Tally.objects.filter(golem__owner__departed_at=None)
    head = Stream.objects.filter(pk=OuterRef("pk")).values("last_sequence")
    ahead = tallies.alias(head=Coalesce(Subquery(head), 0)).filter(read_through__gt=F("head"))
    for golem_id in ahead.values_list("pk", flat=True):
        yield f"Golem {golem_id}: its achievements were read beyond the end of its log"
    for tally in tallies.select_related("golem").defer("figures", "memory", "golem__rack"):
        yield from _missed_milestones(tally)
    for unlock in Unlock.objects.filter(owner__departed_at=None).select_related("golem"):
        if problem := _problem_of(unlock):
            yield f"Owner {unlock.owner_id}: the achievement {unlock.key} {problem}"
    owners = tallies.exclude(golem__owner=None).values_list("golem__owner_id", flat=True)
    for owner_id in sorted(set(owners)):
        yield from (f"Owner {owner_id}: {problem}" for problem in _problems_of_owner(owner_id))


@one_moment()
def _problems_of_owner(owner_id: int) -> list[str]:
    unlocks = {each.key: each for each in Unlock.objects.filter(owner_id=owner_id)}
    tallies = Tally.objects.filter(golem__owner_id=owner_id)
    lives = [
        LifeFigures(founder_id, True, Figures.model_validate(figures))
        for founder_id, figures in tallies.values_list("golem__founder_id", "figures")
    ]
    found = [
        f"the achievement {each.key} is lost: its goal is met, and it was never awarded"
        for each in CATALOGUE
        if not (each.mints or each.key in unlocks)
        and each.goal.scope(lives, each.goal.measure) >= each.goal.need
    ]
    wearers = {seal_key(each): each.golem_id for key, each in unlocks.items() if key in BY_KEY}
    seals = Mark.objects.filter(golem__owner_id=owner_id, kind="adornment")
    for golem_id, key in seals.values_list("golem_id", "key"):
        name = key.removeprefix("adornment:")
        if wearers.get(name) != golem_id:
            fate = "doubled" if name in wearers else "lost"
            found.append(f"the achievement {name}, whose seal Golem {golem_id} wears, is {fate}")
    return found


def _missed_milestones(tally: Tally) -> Iterator[str]:
    if tally.golem.owner_id is None:
        yield f"Golem {tally.pk}: it is a Resident, but has a tally of achievements"
        return
    read = GolemEvent.objects.filter(
        golem_id=tally.pk,
        routine=False,
        type=MilestoneReached.type,
        sequence__lte=tally.read_through,
    )
    reached = Counter(read.values_list("data__milestone", flat=True))
    earned = Unlock.objects.filter(owner_id=tally.golem.owner_id).values_list("key", flat=True)
    for key in sorted(set(reached) - set(earned)):
        yield f"Golem {tally.pk}: it reached {key}, which its owner was never awarded"
    for key in sorted(key for key, times in reached.items() if times > 1):
        yield f"Golem {tally.pk}: the achievement {key} is doubled in its log"


def _problem_of(unlock: Unlock) -> str | None:
    if unlock.key not in BY_KEY:
        return "is not in the catalogue"
    golem = unlock.golem
    if golem is None:
        return None
    if golem.owner_id != unlock.owner_id:
        return "was earned by someone else's Golem"
    if not Mark.objects.filter(golem=golem, key=f"adornment:{seal_key(unlock)}").exists():
        return f"left no seal on Golem {golem.pk}"
    minted = Intent.objects.filter(golem=golem, kind="mint", key=unlock.key)
    if BY_KEY[unlock.key].mints and not minted.exists():
        return "was never sent to be minted"
    return None
