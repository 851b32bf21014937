"""While signing is stopped nothing can be withdrawn, so a purse owes no dues for that time."""

from django.db import transaction

from apps.chain import guards
from apps.golems import inbox
from apps.golems.mind.protocol.letters import Waiver
from apps.purses.models import Purse


def tell_golems() -> None:
    is_stopped = guards.signing_stopped_at() is not None
    untold = Purse.objects.filter(golem__isnull=False, golem__died_at=None)
    untold = untold.exclude(dues_waived=is_stopped)
    for purse_id, golem_id in untold.values_list("pk", "golem"):
        with transaction.atomic():
            if untold.filter(pk=purse_id).update(dues_waived=is_stopped):
                inbox.post(golem_id, Waiver(in_force=is_stopped))
