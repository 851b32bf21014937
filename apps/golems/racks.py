"""A Golem's instrument, and what it is playing now."""

import hashlib
import json
from copy import deepcopy
from functools import cache
from typing import Any

from django.db import transaction

import bardo_synth
from apps.common.errors import Refusal
from apps.golems import mind, outcomes
from apps.golems.models import Golem


class SavedSince(Refusal):
    """The rack has changed since the edit began."""


_built_preset = cache(bardo_synth.preset)


def preset(name: str) -> dict[str, Any]:
    """A copy for the caller to keep. Laying out a preset's modules is slow, so it is done once."""
    return deepcopy(_built_preset(name))


def version_of(rack: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(rack, sort_keys=True).encode()).hexdigest()[:16]


@transaction.atomic
def set_rack(golem: Golem, rack: object, *, replacing: str | None = None) -> None:
    """Tokens minted from now on, and any heir, are heard through this rack.

    `replacing` is the version that it was made from. The same save may be repeated.
    """
    try:
        checked = bardo_synth.check_rack(rack)
    except bardo_synth.SoundError as error:
        raise Refusal(str(error)) from error
    row = Golem.objects.select_for_update(no_key=True).filter(pk=golem.pk)
    stored = row.values_list("rack", flat=True).get()
    if replacing not in (None, version_of(stored)) and checked != stored:
        raise SavedSince("a newer rack has been saved since you opened this one")
    row.update(rack=checked)
    golem.refresh_from_db(fields=["rack"])


def live_song(golem_id: int) -> dict[str, Any]:
    """The snapshot of this instant. It shows the clocks and PAD, so it is for the owner alone."""
    golem = Golem.objects.select_related("mind").get(pk=golem_id)
    moment = mind.moment(outcomes.state_of(golem.mind)).model_dump(mode="json")
    return bardo_synth.press(
        moment, golem_id=golem_id, rack=golem.rack, occasion="live" if golem.is_alive else "death"
    )
