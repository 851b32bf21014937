"""Living a stored life again from its birth or its checkpoint, its market and its inbox."""

from collections import deque

from apps.golems import hatching, mind, outcomes
from apps.golems.models import BirthRecord, Checkpoint, InboxLetter, Mind
from apps.market import history


def digests(golem_id: int) -> tuple[str, str]:
    """The digest of the life as stored, and as lived again up to the same tick."""
    stored = outcomes.state_of(Mind.objects.get(golem_id=golem_id))
    state = _start(golem_id)
    read = InboxLetter.objects.filter(
        golem_id=golem_id, read_at__gt=state.seen_until, read_at__lte=stored.seen_until
    )
    letters = [
        mind.Delivery(each.read_at or 0, each.letter) for each in read.order_by("read_place")
    ]
    candles = history.livable(state.seen_until, stored.seen_until)
    yields = history.yields_with(candles, state.seen_until)
    deque(mind.live(state, candles, letters, yields), maxlen=0)
    return stored.digest, state.digest


def _start(golem_id: int) -> mind.State:
    """The earliest state from which all of the life was lived under today's rules."""
    if checkpoint := Checkpoint.objects.filter(pk=golem_id).first():
        return checkpoint.load()
    birth = BirthRecord.objects.get(golem_id=golem_id).birth
    state, _ = mind.born(birth, *hatching.warm_up(birth))
    return state
