"""How often the node is asked, since providers charge by the request. It loads no web3."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from apps.chain.models import Chain, Transaction

# A node may be this far behind what it has shown us. It is also how often an idle portal looks.
LONGEST_LAG = timedelta(minutes=2)
# After our own transaction, or one that a person's wallet was handed.
CLOSE_WATCH = timedelta(minutes=10)
LONGEST_PAUSE_SECONDS = 300


def watch_closely() -> None:
    """Someone is about to act on the chain, and will want to see it at once."""
    until = timezone.now() + CLOSE_WATCH
    lapsing = Q(watched_until=None) | Q(watched_until__lt=until - CLOSE_WATCH / 2)
    Chain.objects.filter(lapsing, is_dev=False).update(watched_until=until)


def is_busy(chain: Chain) -> bool:
    now = timezone.now()
    recent = Transaction.objects.filter(
        state__in=Transaction.OPEN, created_at__gt=now - CLOSE_WATCH
    )
    is_watched = chain.watched_until is not None and chain.watched_until > now
    return chain.is_dev or is_watched or recent.exists()


def is_look_due(chain: Chain) -> bool:
    return chain.seen_at is None or timezone.now() - chain.seen_at >= LONGEST_LAG


def pause_seconds(waiting_since: datetime, *, least: float) -> float:
    """Before something that is held up is tried again: a tenth of its wait so far."""
    waited = (timezone.now() - waiting_since).total_seconds()
    return max(least, min(waited / 10, LONGEST_PAUSE_SECONDS))
