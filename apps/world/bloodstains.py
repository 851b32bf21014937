"""Bloodstains: siblings hear of a death at once, and strangers in a daily dispatch."""

from math import expm1
from typing import NamedTuple

from django.db.models import QuerySet

from apps.golems import inbox, outcomes
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.legacy import Bloodstain
from apps.golems.mind.protocol.terms import DAY, Pad, Situation
from apps.golems.models import Golem, Mind
from apps.world.models import Member, Stain

NEWS_FOR_SECONDS = 14 * DAY
MOST_CONSIDERED = 200


class Market(NamedTuple):
    situation: Situation
    day_move: float


def market_now() -> Market | None:
    """As the living sense it. They all see the same prices, so any one of them will do."""
    row = Mind.objects.filter(due_at__isnull=False).order_by("-due_at").first()
    if row is None:
        return None
    senses = outcomes.state_of(row).senses
    return Market(senses.situation(), expm1(senses.move(96)))


def public() -> QuerySet[Stain]:
    return Stain.objects.exclude(golem__in=Golem.objects.filter(hidden=True)).order_by("-at", "-pk")


def leave(member: Member, bloodstain: Bloodstain) -> None:
    golem = member.golem
    hearsay = bloodstain.model_copy(update={"warnings": (), "edges": (), "pad": Pad()})
    stain = Stain.objects.create(
        golem=golem,
        at=golem.died_at or 0,
        cause=bloodstain.cause,
        regime=bloodstain.regime,
        day_move=bloodstain.day_move,
        volatility=bloodstain.situation.volatility,
        hearsay=hearsay.model_dump(mode="json"),
    )
    # Its own heirs have the stain in their inheritance.
    siblings = Golem.objects.living().filter(member__clade=member.clade_id, born_at__lte=stain.at)
    sibling_ids = list(siblings.exclude(founder=golem.founder_id).values_list("pk", flat=True))
    for sibling_id in sibling_ids:
        inbox.post(sibling_id, letters.Stain(bloodstain=bloodstain))
    stain.told.add(*sibling_ids)


def dispatch(members: list[Member], now: int) -> None:
    """To each, once a day: the recent death, new to it, whose market is most like today's."""
    recent = public().filter(at__gte=now - NEWS_FOR_SECONDS)
    due = [member for member in members if now - member.warned_at >= DAY]
    if not (due and recent.exists() and (market := market_now())):
        return
    for member in due:
        news = recent.exclude(told=member.golem).exclude(golem__founder=member.golem.founder_id)
        heard = [Bloodstain.model_validate(each.hearsay) for each in news[:MOST_CONSIDERED]]
        if heard:
            nearest = max(heard, key=lambda each: market.situation.similarity(each.situation))
            inbox.post(member.golem_id, letters.Stain(bloodstain=nearest, kin=False))
            member.golem.stains_told.add(nearest.golem_id)
            Member.objects.filter(pk=member.pk).update(warned_at=now)
