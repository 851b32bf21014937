from django.db import transaction

from apps.golems import inbox
from apps.golems.mind import Letter, MintFailed
from apps.golems.mind.letters import ActFailed
from apps.golems.models import Intent


@transaction.atomic
def settle(intent: Intent, letter: Letter) -> bool:
    """Close an intent and tell its Golem. False if it was closed already: nothing is told twice."""
    status = (
        Intent.Status.FAILED if isinstance(letter, (MintFailed, ActFailed)) else Intent.Status.DONE
    )
    if not Intent.objects.filter(pk=intent.pk, status=Intent.Status.PENDING).update(status=status):
        return False
    intent.status = status
    inbox.post(intent.golem_id, letter)
    return True
