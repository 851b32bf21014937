"""A person's acts from a wallet that the portal holds. The chain's sweep sends them."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from apps.accounts.models import User
from apps.bazaar.models import Order
from apps.chain.calls import Call
from apps.chain.models import Dispatch, Wallet
from apps.common.errors import Refusal
from apps.nfts import sales

MOST_PER_MINUTE = 30
FAILURE_SHOWN_FOR = timedelta(minutes=10)


def is_placed(user: User, ticket: UUID) -> bool:
    return user.orders.filter(dispatch__key=_key(user, ticket)).exists()


@transaction.atomic
def place(
    user: User,
    wallet: Wallet,
    *,
    ticket: UUID,
    token_id: int | None,
    summary: str,
    calls: Sequence[Call],
    funded: bool = False,
) -> None:
    """A ticket is good for one order, so a form that is sent twice acts once."""
    User.objects.select_for_update().get(pk=user.pk)
    if is_placed(user, ticket):
        return
    pending = user.orders.filter(dispatch__state=Dispatch.State.PENDING)
    # These calls were checked against a standing that the earlier order is about to change.
    if token_id in pending.values_list("token_id", flat=True):
        raise Refusal("Your last order on this is still on its way. Wait for it first.")
    minute_ago = timezone.now() - timedelta(minutes=1)
    if user.orders.filter(dispatch__created_at__gt=minute_ago).count() >= MOST_PER_MINUTE:
        raise Refusal(f"You may place {MOST_PER_MINUTE} orders a minute. Try again shortly.")
    dispatch = sales.send(key=_key(user, ticket), wallet=wallet, calls=calls, funded=funded)
    user.orders.create(token_id=token_id, summary=summary, dispatch=dispatch)


def unfinished(user: User) -> QuerySet[Order]:
    """Those on their way, and recent failures that the person has not tried again."""
    lately = Q(dispatch__created_at__gt=timezone.now() - FAILURE_SHOWN_FOR)
    recent = user.orders.filter(lately | Q(dispatch__state=Dispatch.State.PENDING))
    last_by_token = dict(recent.order_by("pk").values_list("token_id", "pk"))
    last = user.orders.filter(pk__in=last_by_token.values()).select_related("dispatch", "token")
    return last.exclude(dispatch__state=Dispatch.State.DONE).order_by("-pk")


def _key(user: User, ticket: UUID) -> str:
    return f"order:{user.pk}:{ticket.hex}"
