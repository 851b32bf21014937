"""Hiding a Golem's name. No token holds it, and no other owner's Golem has it in writing."""

import re

from django.db import transaction

from apps.golems.models import Golem
from apps.purses.models import Purse
from apps.world.models import Egg


@transaction.atomic
def hide(golem: Golem) -> bool:
    """It goes by its number from now on, as do those of its line that share its name."""
    if golem.name == _plain(golem):
        return False
    for each in Golem.objects.filter(founder=golem.founder_id).only("name"):
        if _family(each.name) == _family(golem.name):
            Golem.objects.filter(pk=each.pk).update(name=_plain(each))
            Egg.objects.filter(golem=each).update(name=_plain(each))
            Purse.objects.filter(golem=each).update(name=_plain(each))
    return True


def _plain(golem: Golem) -> str:
    return f"Golem {golem.pk}"


def _family(name: str) -> str:
    """Without an heir's numeral, and short enough that a numeral cannot have cut it."""
    return re.sub(r" [IVXLCDM]+$", "", name)[:30].casefold()
