from django.db import transaction

from apps.golems import inbox
from apps.golems.mind.protocol.letters import ActFailed, Letter, MintFailed, Unanswered
from apps.golems.models import Intent


@transaction.atomic
def settle(intent: Intent, letter: Letter) -> bool:
    """Close an intent and tell its Golem. False if it was closed already: nothing is told twice."""
    failed = isinstance(letter, (MintFailed, ActFailed, Unanswered))
    status = Intent.Status.FAILED if failed else Intent.Status.DONE
    if not Intent.objects.filter(pk=intent.pk, status=Intent.Status.PENDING).update(status=status):
        return False
    intent.status = status
    inbox.post(intent.golem_id, letter)
    return True
