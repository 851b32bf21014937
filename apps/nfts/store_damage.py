"""Which of the content store's files have been found damaged, for every process to see."""

import logging
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

logger = logging.getLogger(__name__)

# Mending may render a whole token, so one that has failed is not tried again at once.
RETRY_SECONDS = 3600


def note(cid: str) -> None:
    # It is there already, or the disk is full or read-only.
    with suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
        (_folder() / cid).touch(exist_ok=False)
        logger.error("The content store's copy of %s is damaged or missing.", cid)


def forget(cid: str) -> None:
    (_folder() / cid).unlink(missing_ok=True)


def note_failure(cid: str) -> None:
    _folder().mkdir(parents=True, exist_ok=True)
    (_folder() / cid).write_text("It could not be rebuilt.\n")


def noted() -> set[str]:
    return {path.name for path in _folder().glob("*")}


def due() -> set[str]:
    """Those that nobody has lately tried to mend."""
    found = set()
    for cid in noted():
        with suppress(FileNotFoundError):
            status = (_folder() / cid).stat()
            if not status.st_size or time.time() - status.st_mtime > RETRY_SECONDS:
                found.add(cid)
    return found


def _folder() -> Path:
    return settings.HOME.root / "run" / "damaged"
