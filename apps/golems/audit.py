from collections import Counter
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Sum

from apps.events.models import GolemEvent
from apps.golems import mind, outcomes, replay
from apps.golems.mind.minting import makes_death_mask
from apps.golems.models import Golem


def problems() -> Iterator[str]:
    for golem_id in _golem_ids():
        yield from (f"Golem {golem_id}: {problem}" for problem in _problems_of(golem_id))


def replay_problems() -> Iterator[str]:
    """Slow: it lives every life again."""
    for golem_id in _golem_ids():
        stored, lived_again = replay.digests(golem_id)
        if stored != lived_again:
            yield f"Golem {golem_id}: its digest is {stored}, but its replay's is {lived_again}"


def _golem_ids() -> list[int]:
    """Less those whose lives were erased with their owner's account."""
    golems = Golem.objects.exclude(owner__departed_at__isnull=False, mind=None)
    return list(golems.order_by("pk").values_list("pk", flat=True))


@transaction.atomic
def _problems_of(golem_id: int) -> list[str]:
    # The lock holds the heartbeat off, so that mind, ledger and log are seen at one tick.
    golems = Golem.objects.select_related("mind").select_for_update(of=["mind"])
    golem = golems.filter(mind__isnull=False, pk=golem_id).first()
    if golem is None:
        return ["it has no mind"]
    state = outcomes.wake(golem.mind)
    found = []

    booked: Counter[str] = Counter()
    for source, target, total in golem.ledger.values_list("source", "target").annotate(
        Sum("amount")
    ):
        booked[source] -= total
        booked[target] += total
    believed = Counter[str](mind.ledger_balances(state))
    found += [
        f"its {account} account holds {booked[account]} in the ledger,"
        f" and {believed[account]} in its mind"
        for account in sorted({*booked, *believed})
        if booked[account] != believed[account]
    ]

    if state.alive != golem.is_alive:
        found.append("its mind and its grave disagree on whether it lives")
    newest = GolemEvent.objects.filter(golem_id=golem_id).order_by("sequence").last()
    if newest is None or newest.tick > state.tick:
        found.append(f"its mind is at tick {state.tick}, but its log ends at {newest or 'nothing'}")
    due = ["birth", "death"] if not state.alive and makes_death_mask(state.config) else ["birth"]
    asked = set(golem.intents.values_list("payload__occasion", flat=True))
    return found + [
        f"its {occasion} was never sent to be minted" for occasion in due if occasion not in asked
    ]
