"""Checks each mind against its ledger, its log, its intents and its inbox."""

from collections import Counter
from collections.abc import Iterator

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Count, Max, Min, Q, Sum

from apps.common.consistent_reads import one_moment
from apps.common.errors import Refusal
from apps.events import log
from apps.events.models import GolemEvent
from apps.golems import mind, outcomes, replay, stored_records
from apps.golems.mind import makes_death_mask
from apps.golems.mind.protocol.events.life import Tick
from apps.golems.mind.protocol.records import PlacedBid
from apps.golems.models import Golem, Intent


def problems() -> Iterator[str]:
    for golem_id in _golem_ids():
        yield from (f"Golem {golem_id}: {problem}" for problem in _problems_of(golem_id))


def replay_problems() -> Iterator[str]:
    """Slow: it lives every life again."""
    for golem_id in _golem_ids():
        try:
            stored, lived_again = replay.digests(golem_id)
        except (Refusal, ObjectDoesNotExist) as error:
            yield f"Golem {golem_id}: it cannot be lived again: {error}"
            continue
        if stored != lived_again:
            yield f"Golem {golem_id}: its digest is {stored}, but its replay's is {lived_again}"


def _golem_ids() -> list[int]:
    """Less those whose lives were erased with their owner's account."""
    golems = Golem.objects.exclude(owner__departed_at__isnull=False, mind=None)
    return list(golems.order_by("pk").values_list("pk", flat=True))


@one_moment()
def _problems_of(golem_id: int) -> list[str]:
    golem = Golem.objects.select_related("mind").filter(mind__isnull=False, pk=golem_id).first()
    if golem is None:
        return ["it has no mind"]
    try:
        state = outcomes.state_of(golem.mind)
    except Exception as error:  # one broken mind must not hide what else is amiss
        return [f"its mind cannot be read ({type(error).__name__})"]
    if golem.mind.rules != mind.RULES:
        return [f"it lives under rules {golem.mind.rules}, and this release has {mind.RULES}"]
    checks = (_ledger_problems, _tick_problems, _intent_problems, _answer_problems)
    return [problem for check in checks for problem in check(golem, state)]


def _ledger_problems(golem: Golem, state: mind.State) -> Iterator[str]:
    booked: Counter[str] = Counter()
    totals = golem.ledger.values_list("source", "target").annotate(Sum("amount"))
    for source, target, total in totals:
        booked[source] -= total
        booked[target] += total
    believed = Counter[str](mind.ledger_balances(state))
    for account in sorted({*booked, *believed}):
        if booked[account] != believed[account]:
            yield (
                f"its {account} account holds {booked[account]} in the ledger,"
                f" and {believed[account]} in its mind"
            )


def _tick_problems(golem: Golem, state: mind.State) -> Iterator[str]:
    """What thinning has left must be an unbroken run, up to the tick that the mind is at."""
    if state.alive != golem.is_alive:
        yield "its mind and its grave disagree on whether it lives"
    events = GolemEvent.objects.filter(golem_id=golem.pk)
    newest = events.order_by("sequence").last()
    if newest is None or newest.tick > state.tick:
        yield f"its mind is at tick {state.tick}, but its log ends at {newest or 'nothing'}"
    # A mark keeps the event that earned it, so lone ticks outlast the thinning.
    thinned = log.head(golem.pk).thinned_through
    ticks, unthinned = events.filter(type=Tick.type), Q(sequence__gt=thinned)
    run = ticks.aggregate(
        logged=Count("*"),
        different=Count("tick", distinct=True),
        length=Count("tick", distinct=True, filter=unthinned),
        first=Min("tick", filter=unthinned),
    )
    if run["logged"] > run["different"]:
        twice = ticks.values("tick").annotate(times=Count("*")).filter(times__gt=1)
        yield f"tick {twice.aggregate(last=Max('tick'))['last']} is doubled in its log"
    first = run["first"] if thinned else 1
    if first is not None and (lost := state.tick - first + 1 - run["length"]) > 0:
        yield f"its log has lost {lost} of ticks {first} to {state.tick}"


def _intent_problems(golem: Golem, state: mind.State) -> Iterator[str]:
    due = ["birth", "death"] if not state.alive and makes_death_mask(state.config) else ["birth"]
    occasions = set(golem.intents.values_list("payload__occasion", flat=True))
    for occasion in due:
        if occasion not in occasions:
            yield f"its {occasion} was never sent to be minted"
    meant = {
        *(pressing.key for pressing in state.pressings if pressing.occasion not in due),
        *(f"act-{number}" for number in range(1, state.count("acts") + 1)),
        *stored_records.rows(golem.pk, PlacedBid).values_list("data__key", flat=True),
    }
    for key in sorted(meant - set(golem.intents.values_list("key", flat=True))):
        yield f"its mind has asked for {key}, and that intent is lost"


def _answer_problems(golem: Golem, state: mind.State) -> Iterator[str]:
    """An intent is answered by one letter, in the transaction that closes it."""
    answers = Counter(golem.inbox.filter(data__has_key="key").values_list("data__key", flat=True))
    for kind, key, status in golem.intents.order_by("pk").values_list("kind", "key", "status"):
        told, due = answers.pop(key, 0), status != Intent.Status.PENDING
        if told < due:
            yield f"its {kind} {key} is {status}, and the answer is lost"
        elif told > due:
            yield f"its {kind} {key} is {status}, and the answer is doubled"
    for key in answers:
        yield f"it has an answer to {key}, and that intent is lost"
