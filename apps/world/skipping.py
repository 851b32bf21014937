"""Skipping ahead on replayed prices. Nothing is left out: the ticks between are lived."""

from django.db import transaction
from django.db.models import Q

from apps.accounts.models import User
from apps.common.cursors import settled_id
from apps.common.errors import Refusal
from apps.events.models import GolemEvent
from apps.golems import outcomes
from apps.golems.mind.protocol.events import art, learning, life
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem, Mind
from apps.golems.models.golem import GolemQuerySet
from apps.market import clock
from apps.market.models import WorldClock
from apps.world import prologue
from apps.world.models import Skip

Goal, Outcome = Skip.Goal, Skip.Outcome

LONGEST_SKIP_DAYS = 30
# A dream can be over within the hour, and the operator should arrive while it lasts.
_DREAM_STEP_SECONDS = 300
_EVENTS: dict[str, Q] = {
    Goal.DREAM: Q(type=learning.DreamStarted.type),
    Goal.RATING: Q(type=art.Rated.type),
    Goal.BID: Q(type=art.BidPlaced.type),
    Goal.SELF_BID: Q(type=art.BidPlaced.type, data__own_work=True),
    Goal.BURN_PROPOSAL: Q(type=art.BurnProposed.type),
    Goal.DEATH: Q(type=life.Died.type),
}


def under_way() -> Skip | None:
    return Skip.objects.filter(outcome="").first()


@transaction.atomic
def begin(operator: User, goal: str, golem: Golem | None = None) -> Skip:
    """It takes the place of any skip that is under way."""
    world = WorldClock.objects.select_for_update().get()
    if world.is_live:
        raise Refusal("The live market keeps its own time, so nothing can be skipped.")
    if world.is_paused:
        raise Refusal("The world is paused. Resume it on the Upkeep page, and then skip.")
    if prologue.progress():
        raise Refusal("The prologue is already running at full speed. Skip when it has ended.")
    stop()
    skip = Skip(
        operator=operator,
        goal=goal,
        golem=golem,
        began_at=world.now,
        read_through=GolemEvent.objects.newest_id(),
    )
    if obstacle := _obstacle(skip):
        raise Refusal(obstacle)
    skip.save()
    return skip


def stop() -> None:
    Skip.objects.filter(outcome="").update(outcome=Outcome.STOPPED)


def advance() -> int | None:
    """End the skip if it has arrived. While it goes on, the seconds of its next step."""
    skip = under_way()
    if skip is None:
        return None
    if (last := settled_id(GolemEvent)) is None:
        return None  # a slow writer may hold the very event, so time must not run ahead
    world = clock.read()
    new = GolemEvent.objects.after_id(skip.read_through, through=last)
    found = new.filter(_EVENTS[skip.goal]).order_by("at", "pk").only("golem_id")
    watched = _watched(skip)
    event = next((each for each in found if watched.filter(pk=each.golem_id).exists()), None)
    outcome = ""
    if event:
        outcome = Outcome.FOUND
    elif not watched.living().exists():
        outcome = Outcome.DIED
    elif world.is_live or world.waiting_for == WorldClock.Wait.PRICES_ENDED:
        outcome = Outcome.STOPPED
    elif world.now >= skip.began_at + LONGEST_SKIP_DAYS * DAY:
        outcome = Outcome.GAVE_UP
    Skip.objects.filter(pk=skip.pk, outcome="").update(
        read_through=last, found=event, outcome=outcome
    )
    if outcome:
        return None
    return _DREAM_STEP_SECONDS if skip.goal == Goal.DREAM else clock.LONGEST_STEP_SECONDS


def _watched(skip: Skip) -> GolemQuerySet:
    """Being the operator shows nothing that is private, and a burn proposal is."""
    golems = Golem.objects.seen_by(skip.operator)
    if skip.goal == Goal.BURN_PROPOSAL:
        golems = golems.filter(owner=skip.operator)
    return golems.filter(pk=skip.golem_id) if skip.golem_id else golems


def _obstacle(skip: Skip) -> str:
    minds = Mind.objects.filter(golem__in=_watched(skip).living(), crashes=0).order_by("pk")
    switches = (
        outcomes.state_of(row).config.oneirography.self_appraisal for row in minds.iterator(20)
    )
    if skip.goal == Goal.BURN_PROPOSAL and not any(each.allow_burns for each in switches):
        return "Only a living Golem of your own, with burns turned on, can ask you for one."
    if skip.goal in (Goal.BID, Goal.SELF_BID) and not any(each.allow_bids for each in switches):
        return "Only a living Golem with bids turned on can bid."
    return "" if minds.exists() else "There is no living Golem to wait for."
