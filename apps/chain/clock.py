"""The time that the next block will carry, which is what a call is checked against."""

import time

from apps.chain.models import JournalEntry
from apps.chain.rpc import endpoint
from apps.market.models import WorldClock


def now() -> int:
    """World time on the dev chain, whose last block may be days old. Elsewhere, the wall clock."""
    if not endpoint.is_dev():
        return int(time.time())
    world_time = WorldClock.objects.values_list("now", flat=True).first() or 0
    return max(world_time, JournalEntry.objects.values_list("time", flat=True).last() or 0)
