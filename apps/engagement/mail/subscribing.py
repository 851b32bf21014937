"""Asking for email, confirming the address, and stopping it."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.engagement.mail import news
from apps.engagement.models import Message, Subscription

CONFIRMATION_LASTS = timedelta(days=3)
MOST_CONFIRMATIONS_A_DAY = 5


def is_offered() -> bool:
    return bool(settings.SMTP_URL)


@transaction.atomic
def subscribe(user: User, address: str, topics: Iterable[str], origin: str) -> Subscription:
    """Until its address is confirmed, each call sends it a link to confirm with."""
    if not is_offered():
        raise Refusal("This portal sends no email.")
    subscription, _ = Subscription.objects.select_for_update().get_or_create(user=user)
    if address.casefold() != subscription.address.casefold():
        subscription.address, subscription.confirmed = address, False
    subscription.topics, subscription.origin = list(topics), origin
    subscription.save()
    unwanted = subscription.messages.exclude(
        address=subscription.address, topic__in=subscription.topics
    )
    unwanted.filter(status=Message.Status.WAITING).update(status=Message.Status.WITHDRAWN)
    if not subscription.confirmed:
        _ask_to_confirm(subscription)
    return subscription


def confirm(subscription: Subscription) -> None:
    """What happened before now is never sent."""
    waiting = Subscription.objects.filter(
        pk=subscription.pk, address=subscription.address, confirmed=False
    )
    logs_read, market_read = news.heads(subscription)
    waiting.update(confirmed=True, logs_read=logs_read, market_read=market_read)


@transaction.atomic
def unsubscribe(subscription: Subscription) -> None:
    """The address is forgotten. Emptied rows stay, so that the limit on confirmations holds."""
    Subscription.objects.filter(pk=subscription.pk).update(address="", topics=[], confirmed=False)
    subscription.messages.exclude(topic="").delete()
    subscription.messages.update(
        status=Message.Status.WITHDRAWN, address="", body="", last_error=""
    )


def link(subscription: Subscription, purpose: str) -> str:
    """`purpose` is confirm or unsubscribe. The link dies when the address changes."""
    token = signing.dumps([subscription.pk, subscription.address], salt=f"mail.{purpose}")
    return subscription.origin + reverse(f"my_settings:mail-{purpose}", args=[token])


def named_by(token: str, purpose: str) -> Subscription:
    lasts = CONFIRMATION_LASTS if purpose == "confirm" else None
    try:
        key, address = signing.loads(token, salt=f"mail.{purpose}", max_age=lasts)
    except signing.SignatureExpired:
        raise Refusal("This link has expired. Ask for another on your settings page.") from None
    except signing.BadSignature:
        raise Refusal("This link is not whole. Copy all of it from the email.") from None
    subscription = Subscription.objects.filter(pk=key, address=address).first()
    if subscription is None:
        raise Refusal("The portal no longer has this address, and sends nothing to it.")
    return subscription


def _ask_to_confirm(subscription: Subscription) -> None:
    recipient = salted_hmac("mail.recipient", subscription.address.casefold()).hexdigest()
    asked = Message.objects.filter(
        Q(subscription=subscription) | Q(key__startswith=recipient),
        topic="",
        created_at__gt=timezone.now() - timedelta(days=1),
    )
    if asked.count() >= MOST_CONFIRMATIONS_A_DAY:
        raise Refusal(f"{MOST_CONFIRMATIONS_A_DAY} links were sent in a day. Try again tomorrow.")
    subscription.messages.create(
        key=f"{recipient} {uuid4()}",
        address=subscription.address,
        subject="Confirm your address for Bardo Portal",
        body=(
            "Someone asked Bardo Portal to send news of their Golems to this address. If it was"
            f" you, confirm it within {CONFIRMATION_LASTS.days} days:\n\n"
            f"{link(subscription, 'confirm')}\n\nIf it was not, do nothing, and no news will come."
        ),
    )
