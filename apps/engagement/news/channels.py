"""An owner's changes to where their news goes, and when."""

from collections.abc import Iterable
from uuid import uuid4

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.engagement.models import Channel, Message, Subscription, Topic
from apps.engagement.models.news import ChannelQuerySet
from apps.engagement.news import gathering, keys
from apps.engagement.news.destinations import Destination

MOST_CHANNELS = 10
TESTS = Limit(30, "tests of a channel", "an hour")


def of(user: User) -> ChannelQuerySet:
    return Channel.objects.filter(subscription__user=user).order_by("pk")


def locked_subscription(user: User) -> Subscription:
    """In a transaction. One person's changes then take turns."""
    return Subscription.objects.select_for_update().get_or_create(user=user)[0]


def check_room(subscription: Subscription, fingerprint: str) -> None:
    if subscription.channels.exclude(fingerprint=fingerprint).count() >= MOST_CHANNELS:
        raise Refusal(f"You have {MOST_CHANNELS} channels, which is the most. Remove one first.")


@transaction.atomic
def add(user: User, destination: Destination, topics: Iterable[str], origin: str) -> Channel:
    """It is sent a test at once. A destination that they have already is renewed, not doubled."""
    subscription = locked_subscription(user)
    fingerprint = keys.fingerprint(destination.identity)
    check_room(subscription, fingerprint)
    if destination.kind == Channel.Kind.PUSH:  # a browser shows one person's news
        Channel.objects.filter(fingerprint=fingerprint).exclude(subscription=subscription).delete()
    gathering.catch_up(subscription)
    channel, _ = subscription.channels.update_or_create(
        fingerprint=fingerprint,
        defaults={
            "kind": destination.kind,
            "address": destination.label,
            "sealed": keys.seal(destination.secrets),
            "topics": list(topics),
            "origin": origin,
            "ended": "",
        },
    )
    withdraw_unwanted(channel)
    send_test(channel)
    return channel


@transaction.atomic
def choose_topics(channel: Channel, topics: Iterable[str]) -> None:
    gathering.catch_up(locked_subscription(channel.subscription.user))
    channel.topics = list(topics)
    Channel.objects.filter(pk=channel.pk).update(topics=channel.topics)
    withdraw_unwanted(channel)


def withdraw_unwanted(channel: Channel) -> None:
    unwanted = channel.messages.filter(topic__in={*Topic.values} - {*channel.topics})
    unwanted.filter(status=Message.Status.WAITING).update(status=Message.Status.WITHDRAWN)


@transaction.atomic
def send_test(channel: Channel) -> None:
    """Does nothing while the last test is still on its way."""
    user = channel.subscription.user
    if not locked_subscription(user).channels.listening().filter(pk=channel.pk).exists():
        raise Refusal("Nothing can be sent to this address yet.")
    if channel.is_gone_for_good:
        raise Refusal(channel.ended)
    tests = channel.messages.filter(topic=Message.TEST)
    if tests.filter(status=Message.Status.WAITING).exists():
        return
    TESTS.spend(user.pk)
    tests.delete()
    channel.messages.create(
        key=f"test {uuid4()}",
        topic=Message.TEST,
        subject="A test from Bardo Portal",
        body="It works. The news that you chose will come here.",
        path=reverse("news:index"),
    )


def remove(channel: Channel) -> None:
    """Its destination and its messages are forgotten."""
    with transaction.atomic():
        locked = Channel.objects.select_for_update().filter(pk=channel.pk).first()
        if locked:
            locked.delete()


@transaction.atomic
def set_hours(user: User, quiet: tuple[int, int] | None, digest_hour: int) -> None:
    subscription = locked_subscription(user)
    subscription.quiet_from, subscription.quiet_until = quiet or (None, None)
    subscription.digest_hour = digest_hour
    subscription.save(update_fields=["quiet_from", "quiet_until", "digest_hour"])
    held = Message.objects.filter(status=Message.Status.WAITING, attempts=0)
    held.filter(channel__subscription=subscription).update(due_at=timezone.now())


def note_browser_zone(user: User, zone: str) -> None:
    """News is sent with no browser to ask, so the last one's zone is kept."""
    Subscription.objects.update_or_create(user=user, defaults={"browser_zone": zone})
