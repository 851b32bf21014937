"""The past of a rule's indicators, for the letter that brings the rule to a living Golem."""

from collections.abc import Sequence

from django.db.models import F

from apps.golems import mind, outcomes
from apps.golems.mind.protocol.language import Rule, WatchState
from apps.golems.models import Golem, Mind
from apps.market import past


def for_letter(golem: Golem, rules: Sequence[Rule]) -> WatchState | None:
    """Call it in the transaction that posts the letter.

    A heartbeat that is under way is dropped and run again, so that no candle falls between the
    primer's last and the tick that reads it.
    """
    if not rules:
        return None
    Mind.objects.filter(golem=golem).update(version=F("version") + 1)
    state = outcomes.state_of(Mind.objects.get(golem=golem))
    return mind.primer(rules, state.seen_until, past.read)
