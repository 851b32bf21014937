"""Only one copy of a home may sign, and the chain is all that two copies share.

Every copy can derive one wallet, which does nothing but count: a restored copy takes over by
sending a transaction from it. So a copy that knows of fewer takeovers than that wallet's nonce has
been replaced. Nobody else can move that nonce, and no two copies can use the same one.
This loads no web3.
"""

import logging
import secrets
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from apps.chain.models import Chain, Takeover
from apps.common.files import write_atomically
from apps.common.home import Home

logger = logging.getLogger(__name__)

REPLACED = "a restored copy of this home has taken over, so this one signs nothing"
RESTORED = "this home was restored, and has yet to take over: run `bardo up` or `bardo recover`"


def mark_restored(home: Home) -> None:
    """A file, so that it appears with the home's other files, whatever tables the backup has."""
    write_atomically(_marker(home), secrets.token_hex(16).encode())


def restored_copy() -> str | None:
    """The name of this copy, from its restoring until it has taken over."""
    try:
        return _marker(settings.HOME).read_text()
    except FileNotFoundError:
        return None


def clear_restored() -> None:
    _marker(settings.HOME).unlink(missing_ok=True)


def takeovers() -> int:
    """How many there had been when this copy became the one that signs."""
    return Takeover.objects.exclude(number=None).values_list("number", flat=True).last() or 0


def note_nonce(nonce: int) -> None:
    """Of the counting wallet. Call this outside any transaction that may be rolled back."""
    is_replaced = nonce > takeovers() and not restored_copy()
    if is_replaced and Chain.objects.filter(replaced_at=None).update(replaced_at=timezone.now()):
        logger.error("Signing has stopped for good: %s.", REPLACED)


def _marker(home: Home) -> Path:
    return home.root / "restored"
