"""Reading each subscriber's news once, for all of their channels."""

import logging
from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from apps.common.sweeps import for_one_turn
from apps.engagement.models import Channel, Subscription, Topic
from apps.engagement.news import digest, outbox, relevance, sources
from apps.events.models import Stream
from apps.golems.models import Golem
from apps.nfts.models import MarketEvent

logger = logging.getLogger(__name__)

TURN_SECONDS = 1  # mints wait behind this


def sweep() -> None:
    wishes: dict[int, set[str]] = defaultdict(set)
    for subscription_id, topics in Channel.objects.listening().values_list(
        "subscription", "topics"
    ):
        wishes[subscription_id].update(topics)
    if not wishes:
        return
    listened_to = Channel.objects.listening().values("subscription")
    subscriptions = Subscription.objects.filter(pk__in=listened_to).select_related("user")
    logs, market_head = _log_heads([each.user_id for each in subscriptions]), _market_head()
    longest_unread_first = sorted(subscriptions, key=lambda each: each.gathered_at)
    for subscription in for_one_turn(longest_unread_first, TURN_SECONDS):
        try:
            _gather(subscription, logs[subscription.user_id], market_head)
            if Topic.DIGEST in wishes[subscription.pk]:
                digest.post_if_due(subscription, market_head)
        except Exception:  # one person's trouble must not hold up the news of the rest
            logger.exception("The news of account %d could not be read", subscription.user_id)


def catch_up(subscription: Subscription) -> None:
    """Call it before a channel gains a topic. What happened before now is then never sent to it."""
    logs, market_head = _log_heads([subscription.user_id])[subscription.user_id], _market_head()
    wishes = subscription.channels.listening().values_list("topics", flat=True)
    if not wishes:
        subscription.logs_read, subscription.market_read = logs, market_head
        subscription.gathered_at = timezone.now()
        subscription.save(update_fields=["logs_read", "market_read", "gathered_at"])
    _gather(subscription, logs, market_head)
    if not any(Topic.DIGEST in topics for topics in wishes):
        digest.begin(subscription, market_head)


def _gather(subscription: Subscription, logs: dict[str, int], market_head: int) -> None:
    if (logs, market_head) == (subscription.logs_read, subscription.market_read):
        return
    found = [
        *sources.of_golems(subscription.logs_read, logs),
        *sources.of_bazaar(subscription.user, subscription.market_read, market_head),
    ]
    found = [news for news in found if relevance.facts_hold(news.facts)]
    with transaction.atomic():
        # The news was read outside the lock, and another may have read further since.
        same = Subscription.objects.filter(pk=subscription.pk, gathered_at=subscription.gathered_at)
        moved = same.update(logs_read=logs, market_read=market_head, gathered_at=timezone.now())
        if moved and found:
            outbox.post(subscription.user_id, found)


def _log_heads(user_ids: Collection[int]) -> dict[int, dict[str, int]]:
    """For each person, how far each of their Golems' logs has come."""
    theirs = Golem.objects.filter(owner__in=user_ids)
    streams = Stream.objects.filter(pk__in=theirs.values("pk"))
    last = dict(streams.values_list("pk", "last_sequence"))
    heads: dict[int, dict[str, int]] = defaultdict(dict)
    for golem_id, owner_id in theirs.values_list("pk", "owner"):
        heads[owner_id][str(golem_id)] = last.get(golem_id, 0)
    return heads


def _market_head() -> int:
    return int(MarketEvent.objects.aggregate(head=Max("pk", default=0))["head"])
