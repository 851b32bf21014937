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
from apps.world import residents
from apps.world.models import House

logger = logging.getLogger(__name__)

LONGEST_TURN_SECONDS = 1.0
CRASH_RETRY = timedelta(seconds=30)
SIGN_OF_LIFE = timedelta(seconds=5)
# Live, hearts are spread over this much of each candle, so that they do not all beat at once.
LIVE_SPREAD_SECONDS = 45


def turn() -> None:
    _show_a_sign_of_life()
    world = clock.read()
    if world.waiting_for != WorldClock.Wait.PRICES_ENDED:
        residents.top_up()
    if world.is_live:
        live.poll_if_due()
        _beat_due_hearts(live_at=int(timezone.now().timestamp()))
        return
    stop_at = time.monotonic() + LONGEST_TURN_SECONDS
    if _beat_due_hearts():
        return  # left over from before a restart, and there may be more
    while _may_move() and clock.step():
        _beat_due_hearts()
        if world.speed is not None or time.monotonic() > stop_at:
            return


def _beat_due_hearts(*, live_at: int | None = None) -> int:
    newest = history.latest()
    if newest is None:
        return 0
    _carry_news()
    due = Mind.objects.filter(due_at__lte=newest.closes_at)
    due = due.exclude(postponed_until__gt=timezone.now())
    if live_at is not None:
        offset = live.SETTLING_SECONDS + F("golem_id") * 17 % LIVE_SPREAD_SECONDS
        due = due.filter(due_at__lte=live_at - offset)
    ticks = 0
    for golem_id in list(due.order_by("pk").values_list("pk", flat=True)):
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
    if Intent.objects.filter(status=Intent.Status.PENDING).exclude(kind="ask").exists():
        clock.wait(WorldClock.Wait.CHAIN)
        return False
    if not Golem.objects.living().exists():
        clock.wait(WorldClock.Wait.NOBODY_LIVES)
        return False
    return True


def _show_a_sign_of_life() -> None:
    now = timezone.now()
    overdue = House.objects.filter(Q(swept_at=None) | Q(swept_at__lt=now - SIGN_OF_LIFE))
    # Looked at first, because an update takes the write lock even when it matches nothing.
    if overdue.exists():
        overdue.update(swept_at=now)
