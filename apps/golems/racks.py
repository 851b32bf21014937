"""A Golem's instrument, and what it is playing now."""

from typing import Any

import bardo_synth
from apps.common.errors import Refusal
from apps.golems import mind, outcomes
from apps.golems.models import Golem


def set_rack(golem: Golem, rack: object) -> None:
    """Tokens minted from now on, and any heir, are heard through this rack."""
    try:
        golem.rack = bardo_synth.check_rack(rack)
    except bardo_synth.SoundError as error:
        raise Refusal(str(error)) from error
    golem.save(update_fields=["rack"])


def live_song(golem_id: int) -> dict[str, Any]:
    """The snapshot of this instant. It shows the clocks and PAD, so it is for the owner alone."""
    golem = Golem.objects.select_related("mind").get(pk=golem_id)
    moment = mind.moment(outcomes.wake(golem.mind)).model_dump(mode="json")
    return bardo_synth.press(
        moment, golem_id=golem_id, rack=golem.rack, occasion="live" if golem.is_alive else "death"
    )
