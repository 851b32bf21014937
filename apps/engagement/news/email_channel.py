"""Asking for email, confirming the address, and the links that do so without signing in."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.engagement.models import Channel
from apps.engagement.news import channels, gathering

CONFIRMATION_LASTS = timedelta(days=3)
CONFIRMATIONS = Limit(5, "links to confirm an address", "a day")


def is_offered() -> bool:
    return bool(settings.SMTP_URL)


@transaction.atomic
def subscribe(user: User, address: str, topics: Iterable[str], origin: str) -> Channel:
    """A person has one address. Until it is confirmed, each call sends a link to confirm with."""
    if not is_offered():
        raise Refusal("This portal sends no email.")
    subscription = channels.locked_subscription(user)
    channels.check_room(subscription, fingerprint="")
    gathering.catch_up(subscription)
    emails = subscription.channels.filter(kind=Channel.Kind.EMAIL)
    emails.exclude(address__iexact=address).delete()
    wishes = {"topics": list(topics), "origin": origin}
    channel, _ = subscription.channels.update_or_create(
        kind=Channel.Kind.EMAIL,
        defaults=wishes,
        create_defaults=wishes | {"address": address, "confirmed": False},
    )
    channels.withdraw_unwanted(channel)
    if not channel.confirmed:
        _ask_to_confirm(channel)
    return channel


@transaction.atomic
def confirm(channel: Channel) -> None:
    gathering.catch_up(channels.locked_subscription(channel.subscription.user))
    Channel.objects.filter(pk=channel.pk).update(confirmed=True)


def link(channel: Channel, purpose: str) -> str:
    """`purpose` is confirm or unsubscribe. The link dies when the address changes."""
    token = signing.dumps([channel.subscription_id, channel.address], salt=f"mail.{purpose}")
    return channel.origin + reverse(f"news:mail-{purpose}", args=[token])


def named_by(token: str, purpose: str) -> Channel:
    lasts = CONFIRMATION_LASTS if purpose == "confirm" else None
    try:
        key, address = signing.loads(token, salt=f"mail.{purpose}", max_age=lasts)
    except signing.SignatureExpired:
        raise Refusal("This link has expired. Ask for another under Notifications.") from None
    except signing.BadSignature:
        raise Refusal("This link is not whole. Copy all of it from the email.") from None
    named = Channel.objects.filter(subscription=key, kind=Channel.Kind.EMAIL, address=address)
    if (channel := named.first()) is None:
        raise Refusal("The portal no longer has this address, and sends nothing to it.")
    return channel


def _ask_to_confirm(channel: Channel) -> None:
    CONFIRMATIONS.spend(channel.subscription.user_id)
    CONFIRMATIONS.spend(salted_hmac("mail.recipient", channel.address.casefold()).hexdigest())
    channel.messages.create(
        key=f"confirmation {uuid4()}",
        subject="Confirm your address for Bardo Portal",
        body=(
            "Someone asked Bardo Portal to send news of their Golems to this address. If it was"
            f" you, confirm it within {CONFIRMATION_LASTS.days} days:\n\n"
            f"{link(channel, 'confirm')}\n\nIf it was not, do nothing, and no news will come."
        ),
    )
