"""Living a Golem's due ticks: computed outside any transaction, then committed together."""

import logging
from collections.abc import Sequence
from itertools import islice

from django.db import transaction
from django.db.models import Max

from apps.common.errors import Refusal
from apps.golems import hatching, mind, outcomes
from apps.golems.models import Golem, InboxLetter, Mind
from apps.market import history

logger = logging.getLogger(__name__)

MOST_TICKS = 240
MOST_CANDLES = 2_000
MOST_LETTERS = 100


def beat(golem_id: int, *, until: int) -> int:
    """Live a bounded batch of ticks on candles closed by `until`. Returns how many counted."""
    row = Mind.objects.get(golem_id=golem_id)
    state = outcomes.wake(row)
    unread = InboxLetter.objects.filter(golem_id=golem_id, read_at=None).order_by("id")
    letters = list(unread[:MOST_LETTERS])
    lived = mind.live(
        state,
        history.livable(state.seen_until, until, limit=MOST_CANDLES),
        [mind.Delivery(0, each.letter) for each in letters],
    )
    ticks = list(islice(lived, MOST_TICKS))
    if not ticks:
        return 0
    fields = outcomes.mind_fields(state)
    with transaction.atomic():
        unchanged = Mind.objects.filter(golem_id=golem_id, version=row.version)
        if not unchanged.update(version=row.version + 1, **fields):
            return 0  # another worker lived these ticks first
        outcomes.write(golem_id, ticks)
        _mark_read(golem_id, letters, ticks)
        if not state.alive:
            _bury(Golem.objects.get(pk=golem_id), ticks[-1], state.config)
    return len(ticks)


def _mark_read(golem_id: int, letters: list[InboxLetter], ticks: Sequence[mind.Outcome]) -> None:
    times = [tick.at for tick in ticks for _ in range(tick.letters_read)]
    if not times:
        return
    last = InboxLetter.objects.filter(golem_id=golem_id).aggregate(n=Max("read_place", default=0))
    for place, (letter, at) in enumerate(zip(letters, times, strict=False), last["n"] + 1):
        letter.read_at, letter.read_place = at, place
    InboxLetter.objects.bulk_update(letters[: len(times)], ["read_at", "read_place"])


def _bury(golem: Golem, last_tick: mind.Outcome, config: mind.Config) -> None:
    golem.died_at = last_tick.at
    golem.save(update_fields=["died_at"])
    (testament,) = (each for each in last_tick.records if isinstance(each, mind.Testament))
    if testament.bloodstain is None:
        return  # retired: its owner wants no more, and nothing killed it
    if config.succession.auto:
        try:
            hatching.hatch(
                name=hatching.heir_name(golem), owner=golem.owner, config=config, parent=golem
            )
        except Refusal as refusal:
            logger.warning("Golem %d leaves no heir: %s", golem.pk, refusal)
