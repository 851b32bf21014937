"""Deleting an account. Each stage reads what is left to do, so it is safe to repeat."""

import secrets

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from apps.accounts.models import LinkedWallet, User
from apps.appraisal.models import Estate
from apps.collectors.models import PracticeWallet
from apps.golems import inbox
from apps.golems.mind.letters import Retire
from apps.golems.models import Golem, Intent, Mind
from apps.personal.holdings import HOLDINGS, Erased
from apps.purses import owning
from apps.world.models import Loan


@transaction.atomic
def depart(user: User) -> None:
    """The account is closed and nameless at once. Its Golems must die before they are erased."""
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
    _wind_up(blank)


def sweep() -> None:
    remains = (
        Q(Exists(Mind.objects.filter(golem__owner=OuterRef("pk"))))
        | Q(Exists(LinkedWallet.objects.filter(user=OuterRef("pk"))))
        | Q(Exists(PracticeWallet.objects.filter(user=OuterRef("pk"))))
    )
    for user in User.objects.exclude(departed_at=None).filter(remains):
        with transaction.atomic():
            _wind_up(user)


def _wind_up(user: User) -> None:
    golems = Golem.objects.filter(owner=user)
    golems.filter(hidden=False).update(hidden=True)
    # A purse needs its Golem's mind until it is empty, to tell the owner's money from its dues.
    is_repaid = owning.close_all(user)
    for golem in golems.living().exclude(inbox__kind="retire"):
        inbox.post(golem.pk, Retire())
    unfinished = Intent.objects.filter(golem__owner=user, status=Intent.Status.PENDING)
    if golems.living().exists() or unfinished.exists() or not is_repaid:
        return
    Loan.objects.filter(author__owner=user).update(author=None)
    _erase(user, Erased.WITH_THE_LIVES)
    if not Estate.objects.filter(golem__owner=user).exclude(due_at=None).exists():
        _erase(user, Erased.WITH_THE_ESTATES)


def _erase(user: User, stage: Erased) -> None:
    for holding in HOLDINGS:
        if holding.erased is stage:
            rows = holding.rows_of(user)
            (rows.exclude(holding.spared) if holding.spared else rows).delete()
