"""Solaris: every living Golem as a light on one sea, and the weather that their moods make."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from django.db.models import Count, Exists, F, FloatField, OuterRef, QuerySet, Subquery, Sum, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.db.models.lookups import IsNull

from apps.golems.mind.terms import DAY, PHASES
from apps.golems.models import Golem, Mind
from apps.world.models import Member

MOST_LIGHTS = 500
CLUSTERS = 96
SINKING_SECONDS = 3 * DAY
MOST_SINKING = 40

Weather = Literal["storm", "aurora", "calm", "fog", "scattered"]
# A mean mood nearer to nothing than this leans no way at all.
_LEAST_MOOD = 0.08


class Light(NamedTuple):
    """One Golem, or past `MOST_LIGHTS` a cluster of clades. Its feelings are means."""

    group: int  # its clade, or the number of its cluster
    golems: int
    vitality: float
    pleasure: float
    arousal: float
    golem_id: int = 0
    name: str = ""
    phase: str = ""
    dreaming: bool = False
    resident: bool = False


@dataclass(frozen=True)
class Sea:
    lights: list[Light]
    phases: dict[str, int]
    dreaming: int
    residents: int
    clades: int
    dead: int
    sinking: list[tuple[int, int]]  # the clade of each of the newly dead, and when it died

    @property
    def living(self) -> int:
        return sum(self.phases.values())

    @property
    def is_clustered(self) -> bool:
        return self.living > MOST_LIGHTS

    @property
    def weather(self) -> Weather:
        weight = sum(light.golems * light.vitality for light in self.lights) or 1
        pleasure, arousal = (
            sum(light.golems * light.vitality * getattr(light, axis) for light in self.lights)
            / weight
            for axis in ("pleasure", "arousal")
        )
        return weather_of(pleasure, arousal)


def weather_of(pleasure: float, arousal: float) -> Weather:
    if max(abs(pleasure), abs(arousal)) < _LEAST_MOOD:
        return "scattered"
    if arousal > 0:
        return "aurora" if pleasure > 0 else "storm"
    return "calm" if pleasure > 0 else "fog"


def look() -> None:
    """Copy each living Golem's vitals to its light."""

    def vital(value: Any) -> Subquery:
        return Subquery(Mind.objects.filter(pk=OuterRef("pk")).values(value=value))

    def number(path: str) -> Subquery:
        return vital(Cast(KT(f"vitals__{path}"), FloatField()))

    Member.objects.filter(settles_at__isnull=False).update(
        vitality=number("vitality"),
        pleasure=number("pad__0"),
        arousal=number("pad__1"),
        phase=vital(KT("vitals__phase")),
        dreaming=Exists(Mind.objects.filter(pk=OuterRef("pk"), vitals__dreaming=True)),
    )


def living() -> QuerySet[Member]:
    """As anyone may see them. A hidden Golem counts for nothing, even in the weather."""
    return Member.objects.filter(golem__in=Golem.objects.living().filter(hidden=False))


def sea(now: int) -> Sea:
    members, dead = living(), Golem.objects.dead()
    lately = dead.filter(died_at__gt=now - SINKING_SECONDS, hidden=False).order_by("-died_at")
    sinking = lately.values_list("member__clade", "died_at")[:MOST_SINKING]
    states = members.values_list("phase", "dreaming").annotate(count=Count("*"))
    phases: Counter[str] = Counter(dict.fromkeys(PHASES, 0))
    dreamers = 0
    for phase, dreaming, count in states:
        phases[phase] += count
        dreamers += count * dreaming
    clustered = phases.total() > MOST_LIGHTS
    return Sea(
        lights=_clusters(members) if clustered else _lights(members),
        phases=dict(phases),
        dreaming=dreamers,
        residents=Golem.objects.residents().living().count(),
        clades=members.values("clade").distinct().count(),
        dead=dead.count() - dead.filter(hidden=True).count(),
        sinking=[] if clustered else [(clade, at or now) for clade, at in sinking],
    )


def _lights(members: QuerySet[Member]) -> list[Light]:
    feelings = ("clade", Value(1), "vitality", "pleasure", "arousal")
    identity = ("pk", "golem__name", "phase", "dreaming", IsNull(F("golem__owner"), True))
    return list(map(Light._make, members.order_by("clade", "pk").values_list(*feelings, *identity)))


def _clusters(members: QuerySet[Member]) -> list[Light]:
    groups = members.values_list(F("clade_id") % CLUSTERS).annotate(
        Count("pk"),
        life=Sum("vitality"),
        joy=Sum(F("vitality") * F("pleasure")),
        stir=Sum(F("vitality") * F("arousal")),
    )
    return [
        Light(int(group), count, life / count, joy / (life or 1), stir / (life or 1))
        for group, count, life, joy, stir in groups
    ]
