"""Deleting an account. Each stage reads what is left to do, so it is safe to repeat."""

import secrets

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from apps.accounts.models import LinkedWallet, User
from apps.bazaar.models import Estate, PracticeWallet
from apps.golems import inbox
from apps.golems.mind.protocol.intents import ORDER_KINDS, Bequeath
from apps.golems.mind.protocol.letters import Retire
from apps.golems.mind.protocol.records import Rating
from apps.golems.models import Golem, InboxLetter, Intent, Mind, Record
from apps.golems.models.golem import GolemQuerySet
from apps.market import clock
from apps.operations.personal_data.redaction import redact
from apps.operations.personal_data.tables import PERSONAL_TABLES, Erased
from apps.purses import owner_actions
from apps.world.models import Loan


@transaction.atomic
def depart(user: User) -> bool:
    """Close the account and erase its lives. False if they wait for a purse to be sent back."""
    # Saved over the old row, so that no field is forgotten.
    blank = User(
        pk=user.pk,
        username=f"departed-{secrets.token_hex(8)}",
        is_active=False,
        departed_at=timezone.now(),
    )
    blank.set_unusable_password()
    blank.save()
    blank.groups.clear()
    blank.user_permissions.clear()
    _erase(blank, Erased.AT_ONCE)
    return _wind_up(blank)


def sweep() -> None:
    its, theirs = {"golem__owner": OuterRef("pk")}, {"user": OuterRef("pk")}
    remains = (
        Q(Exists(Mind.objects.filter(**its)))
        # Work that was on its way to the chain is answered with a letter.
        | Q(Exists(InboxLetter.objects.filter(**its)))
        | Q(Exists(Record.objects.filter(**its).exclude(kind=Rating.kind)))
        | Q(Exists(LinkedWallet.objects.filter(**theirs)))
        | Q(Exists(PracticeWallet.objects.filter(**theirs)))
    )
    for user in User.objects.exclude(departed_at=None).filter(remains):
        with transaction.atomic():
            _wind_up(user)


def _wind_up(user: User) -> bool:
    golems = Golem.objects.filter(owner=user)
    golems.filter(hidden=False).update(hidden=True)
    pending = Intent.objects.filter(golem__owner=user, status=Intent.Status.PENDING)
    # A purse needs its Golem's mind until it is empty, to tell the owner's money from its dues.
    if not owner_actions.close_all(user) or pending.filter(kind__in=ORDER_KINDS).exists():
        for golem in golems.living().exclude(inbox__kind="retire"):
            inbox.post(golem.pk, Retire())
        return False
    _end_lives(golems)
    Loan.objects.filter(author__owner=user).update(author=None)
    _erase(user, Erased.WITH_THE_LIVES)
    redact(user)
    estates = Estate.objects.filter(golem__owner=user).exclude(due_at=None)
    if not (pending.exists() or estates.exists()):
        _erase(user, Erased.WITH_THE_ESTATES)
    return True


def _end_lives(golems: GolemQuerySet) -> None:
    """With no last tick, which a paused world or a broken mind would never give."""
    # A heartbeat commits under these locks, and drops its ticks once the mind is gone.
    list(Mind.objects.filter(golem__in=golems).order_by("pk").select_for_update().values("pk"))
    will = Bequeath(key="bequest", death_mask_seconds=0)
    for golem in golems.living():
        golem.intents.create(kind=will.kind, key=will.key, payload=will.model_dump(mode="json"))
        golems.filter(pk=golem.pk).update(died_at=clock.now())


def _erase(user: User, stage: Erased) -> None:
    for holding in PERSONAL_TABLES:
        if holding.erased is stage:
            rows = holding.rows_of(user)
            (rows.exclude(holding.spared) if holding.spared else rows).delete()
