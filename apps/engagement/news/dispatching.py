"""Handing due messages to their senders, and recording how each try ended.

Each try has a thread of its own, so the worker that also mints never waits for a destination.
"""

import logging
import threading
from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from importlib import import_module

from django.db import connection, transaction
from django.db.models import Min
from django.utils import timezone

from apps.common.errors import unexpected
from apps.common.home import MissingSecret
from apps.common.sweeps import for_one_turn
from apps.engagement.models import Channel, Message, Topic
from apps.engagement.news import hours, relevance
from apps.engagement.news.senders.failures import Gone, Rejected, Unacknowledged, Undelivered

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 10  # each waits twice as long as the last: eight hours in all
FIRST_RETRY = timedelta(minutes=1)
LONGEST_TRY = timedelta(seconds=90)  # more than any sender's own limit
LONGEST_WAIT_ASKED = timedelta(days=1)
MOST_AT_ONCE = 64
MOST_IN_A_LANE = 4
TURN_SECONDS = 1

_LANE = "news for "
_KEY_LOST = "The portal has lost the key that protects this channel. Add the channel again."

Start = Callable[[str, Callable[[], None]], None]
Send = Callable[[Channel, Message], None]


def in_a_thread(lane: str, job: Callable[[], None]) -> None:
    def run() -> None:
        try:
            job()
        finally:
            connection.close()

    threading.Thread(target=run, name=lane, daemon=True).start()


def send_due(start: Start = in_a_thread) -> int:
    """Takes one message for each channel, which keeps within the pace that services allow.

    Gives how many it dealt with.
    """
    now, taken = timezone.now(), 0
    due = Message.objects.filter(
        status=Message.Status.WAITING, due_at__lte=now, channel__free_at__lte=now
    )
    oldest = due.values("channel").annotate(oldest=Min("pk")).values("oldest")
    messages = Message.objects.filter(pk__in=oldest).select_related("channel__subscription__user")
    for message in for_one_turn(messages.order_by("attempts", "pk"), TURN_SECONDS):
        if _has_room(message):
            taken += 1
            _take(message, start)
    return taken


def trying() -> list[threading.Thread]:
    """The tries that this process has under way."""
    return [thread for thread in threading.enumerate() if thread.name.startswith(_LANE)]


def _lane(channel: Channel) -> str:
    """Tries that may hang together: those of one owner, or all of those to the mail server."""
    return _LANE + ("email" if channel.kind == Channel.Kind.EMAIL else str(channel.subscription_id))


def _has_room(message: Message) -> bool:
    """Retries are the likeliest to hang, and leave half of the threads to first tries."""
    busy = Counter(thread.name for thread in trying())
    most = MOST_AT_ONCE // 2 if message.attempts else MOST_AT_ONCE
    return busy.total() < most and busy[_lane(message.channel)] < MOST_IN_A_LANE


def _take(message: Message, start: Start) -> None:
    channel, now = message.channel, timezone.now()
    if message.topic in Topic.values and hours.is_quiet(channel.subscription, now):
        held = channel.messages.filter(
            status=Message.Status.WAITING, topic__in=Topic.values, due_at__lte=now
        )
        held.update(due_at=hours.next_quarter_hour(now))
    elif not relevance.still_matters(message):
        message.delete()  # which frees its key, so that the same danger is told if it returns
    elif _claim(message):
        # Only now, since their libraries take memory that most portals never need.
        sender = import_module(f"apps.engagement.news.senders.{channel.kind}")
        start(_lane(channel), partial(_try, sender.send, message))


@transaction.atomic
def _claim(message: Message) -> bool:
    """Sets the next try before making this one, so a crash delays it and no rival sends it too."""
    now = timezone.now()
    free = Channel.objects.select_for_update().filter(pk=message.channel_id, free_at__lte=now)
    unclaimed = Message.objects.filter(
        pk=message.pk, status=Message.Status.WAITING, attempts=message.attempts
    )
    retry_at = now + FIRST_RETRY * 2 ** min(message.attempts, MOST_ATTEMPTS)
    message.attempts += 1
    if not (free.first() and unclaimed.update(attempts=message.attempts, due_at=retry_at)):
        return False
    return bool(free.update(free_at=now + LONGEST_TRY))


def _try(send: Send, message: Message) -> None:
    channel, sealed = message.channel, message.channel.sealed
    failure = None
    try:
        send(channel, message)
    except Undelivered as error:
        failure = error
    except MissingSecret:
        failure = Undelivered(_KEY_LOST)
    except Exception as error:  # with no traceback, which could quote the destination
        failure = Undelivered(f"It was not sent, since {unexpected(error)}.")
    if channel.sealed != sealed:  # the sender has learned more of the destination
        Channel.objects.filter(pk=channel.pk, sealed=sealed).update(sealed=channel.sealed)
    _record(message, failure)


@transaction.atomic
def _record(message: Message, failure: Undelivered | None) -> None:
    now, channel = timezone.now(), Channel.objects.filter(pk=message.channel_id)
    waiting = Message.objects.filter(channel=message.channel_id, status=Message.Status.WAITING)
    if failure is None:
        channel.update(free_at=now, ended="")
        sent = Message.objects.filter(pk=message.pk)
        sent.update(status=Message.Status.SENT, tried_at=now, last_error="")
        return
    logger.warning("Message %d, by %s: %s", message.pk, message.channel.kind, failure)
    wait = timedelta(seconds=min(failure.wait_seconds, LONGEST_WAIT_ASKED.total_seconds()))
    channel.update(free_at=now + wait)
    waiting.filter(pk=message.pk).update(
        status=_status_after(message, failure), tried_at=now, last_error=str(failure)
    )
    unchanged = channel.filter(sealed=message.channel.sealed)  # or it was added again meanwhile
    if isinstance(failure, Gone) and unchanged.update(ended=str(failure)):
        waiting.update(status=Message.Status.WITHDRAWN)


def _status_after(message: Message, failure: Undelivered) -> Message.Status:
    if isinstance(failure, Unacknowledged):
        return Message.Status.UNANSWERED
    is_last = message.topic == Message.TEST or message.attempts >= MOST_ATTEMPTS
    gives_up = is_last or isinstance(failure, Rejected)
    return Message.Status.FAILED if gives_up else Message.Status.WAITING
