"""Carrying lives over to a new version of the mind's rules.

No old rules are kept, so what was lived under them cannot be lived again. Each life gets a
checkpoint instead, and replays from there.
"""

import logging

from django.db import transaction
from django.db.models import F

from apps.common.errors import Refusal
from apps.golems import mind, outcomes
from apps.golems.models import Checkpoint, Mind

logger = logging.getLogger(__name__)


def upgrade_minds() -> None:
    """One transaction to a life, so an upgrade that is cut short carries on at the next start."""
    for golem_id in list(Mind.objects.filter(rules__lt=mind.RULES).values_list("pk", flat=True)):
        try:
            _upgrade(golem_id)
        except Refusal as refusal:  # one damaged life must not keep the portal from starting
            logger.error("Golem %d was not upgraded: %s", golem_id, refusal)


@transaction.atomic
def _upgrade(golem_id: int) -> None:
    outdated = Mind.objects.filter(pk=golem_id, rules__lt=mind.RULES)
    if (row := outdated.select_for_update().first()) is None:
        return
    state = outcomes.state_of(row)
    fields = outcomes.mind_fields(state)
    entries = state.grimoire.entries.values() if state.alive else ()
    Checkpoint.objects.update_or_create(
        mind=row,
        defaults={
            "state": fields["state"],
            "entries": [entry.model_dump(mode="json") for entry in entries],
        },
    )
    outdated.update(rules=mind.RULES, version=F("version") + 1, **fields)
