"""Turning the world: every due heart beats, and only then may time move on."""

import logging
import time
from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone

from apps.appraisal import news
from apps.golems import heartbeat
from apps.golems.models import Golem, Intent, Mind
from apps.market import clock, history, live
from apps.market.models import WorldClock
from apps.nfts import minting
from apps.world import commons, prologue, residents, skipping
from apps.world.models import House

logger = logging.getLogger(__name__)

LONGEST_TURN_SECONDS = 1.0
CRASH_RETRY = timedelta(seconds=30)
SIGN_OF_LIFE = timedelta(seconds=5)
# Live, hearts are spread over this much of each candle, so that they do not all beat at once.
LIVE_SPREAD_SECONDS = 45


def turn() -> None:
    _show_a_sign_of_life()
    if clock.read().is_live:
        _tend()
        live.poll_if_due()
        _beat_due_hearts(live_at=int(timezone.now().timestamp()))
        return
    stop_at = time.monotonic() + LONGEST_TURN_SECONDS
    if _beat_due_hearts():
        return  # left over from before a restart, and there may be more
    while _step() and time.monotonic() < stop_at:
        pass


def _step() -> bool:
    """Move replayed time on once. True if it is at full speed, and could move again at once."""
    stride = _tend() or (None if clock.read().speed else clock.LONGEST_STEP_SECONDS)
    # No heart can beat until the mints are done, so this worker may as well help. Minting costs
    # it memory, so at a set speed it leaves a single one to the errand worker.
    if Intent.objects.awaited().filter(kind="mint").count() > (0 if stride else 1):
        minting.sweep()
    if not (_may_move() and clock.step(stride)):
        return False
    _beat_due_hearts()
    return stride is not None


def _tend() -> int | None:
    """What is due between steps. Returns the next step's length, if it must be at full speed."""
    commons.tend()
    if prologue.tend():
        return clock.LONGEST_STEP_SECONDS
    if clock.read().waiting_for != WorldClock.Wait.PRICES_ENDED:
        residents.top_up()
    return skipping.tend()


def _beat_due_hearts(*, live_at: int | None = None) -> int:
    newest = history.latest()
    if newest is None:
        return 0
    due = Mind.objects.filter(due_at__lte=newest.closes_at)
    due = due.filter(set_aside_at=None).exclude(postponed_until__gt=timezone.now())
    if live_at is not None:
        offset = live.SETTLING_SECONDS + F("golem_id") * 17 % LIVE_SPREAD_SECONDS
        due = due.filter(due_at__lte=live_at - offset)
    golem_ids = list(due.order_by("pk").values_list("pk", flat=True))
    if not golem_ids:
        return 0
    _carry_news()
    ticks = 0
    for golem_id in golem_ids:
        try:
            ticks += heartbeat.beat(golem_id, until=newest.closes_at)
        except Exception:
            logger.exception("Golem %d missed its heartbeat", golem_id)
            Mind.objects.filter(pk=golem_id).update(postponed_until=timezone.now() + CRASH_RETRY)
    return ticks


def _carry_news() -> None:
    try:
        news.deliver()
    except Exception:
        logger.exception("The Bazaar's news was not delivered")  # hearts beat all the same


def _may_move() -> bool:
    if Intent.objects.awaited().exists():
        clock.wait(WorldClock.Wait.CHAIN)
        return False
    if not (Golem.objects.living().exists() or prologue.progress()):
        clock.wait(WorldClock.Wait.NOBODY_LIVES)
        return False
    return True


def _show_a_sign_of_life() -> None:
    now = timezone.now()
    overdue = House.objects.filter(Q(swept_at=None) | Q(swept_at__lt=now - SIGN_OF_LIFE))
    # Looked at first, because an update takes the write lock even when it matches nothing.
    if overdue.exists():
        overdue.update(swept_at=now)
