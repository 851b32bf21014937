"""Living a stored life again from its birth, its prices and its inbox."""

from collections import deque

from apps.golems import hatching, mind, outcomes
from apps.golems.models import BirthRecord, InboxLetter, Mind
from apps.market import history


def digests(golem_id: int) -> tuple[str, str]:
    """The digest of the life as stored, and as lived again up to the same tick."""
    stored = outcomes.wake(Mind.objects.get(golem_id=golem_id))
    birth = BirthRecord.objects.get(golem_id=golem_id).birth
    read = InboxLetter.objects.filter(golem_id=golem_id, read_at__lte=stored.seen_until)
    letters = [
        mind.Delivery(each.read_at or 0, each.letter) for each in read.order_by("read_place")
    ]
    state, _ = mind.born(birth, hatching.prices_before(birth))
    deque(mind.live(state, history.livable(state.seen_until, stored.seen_until), letters), maxlen=0)
    return stored.digest, state.digest
