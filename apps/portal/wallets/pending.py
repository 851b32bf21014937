import re

from django.http import HttpRequest

from apps.chain.models import Log


def is_unseen(request: HttpRequest) -> bool:
    """A browser wallet has just sent a transaction, which the indexer has yet to reach."""
    sent = request.GET.get("sent", "").lower()
    is_hash = re.fullmatch("0x[0-9a-f]{64}", sent) is not None
    return is_hash and not Log.objects.filter(transaction_hash=sent).exists()
