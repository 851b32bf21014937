"""An owner chooses what strangers may know of a Golem."""

from django.db import transaction

from apps.golems.models import Golem
from apps.market import clock
from apps.world import lethe


@transaction.atomic
def choose(golem: Golem, *, everyone: bool = False, **choices: bool) -> None:
    """`choices` are `hidden` and each `shares_` field. `everyone` is all of its owner's Golems."""
    golems = Golem.objects.filter(owner_id=golem.owner_id)
    if not everyone:
        golems = golems.filter(pk=golem.pk)
    golems.update(**choices)
    if choices["hidden"] or not choices["shares_lethe"]:
        lethe.withdraw(golems, clock.now())
