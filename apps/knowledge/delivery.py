"""Putting what has been paid for in its buyer's Library, once."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from apps.accounts.models import LinkedWallet, User
from apps.bazaar.collectors.wallets import addresses_of
from apps.knowledge.models import Payment, PaymentQuerySet
from apps.world import library
from apps.world.lessons import Lesson
from apps.world.models import LibraryEntry

MOST_AT_ONCE = 50


def account_of(address: str) -> User | None:
    has_it = Q(linked_wallets__address=address) | Q(practice_wallet__wallet__address=address)
    return User.objects.filter(has_it, departed_at=None).first()


def payments_by(user: User) -> PaymentQuerySet:
    return Payment.objects.filter(Q(buyer=user) | Q(payer__in=addresses_of(user)))


def lesson_of(payment: Payment) -> Lesson | None:
    """The one way to what a payment buys."""
    return Lesson.model_validate(payment.lesson) if payment.is_paid else None


def provenance_of(payment: Payment) -> dict[str, Any]:
    library.without_hidden_authors([payment.provenance])
    return {**payment.provenance, "price": payment.amount, "transaction": payment.hash}


@transaction.atomic
def shelve(payment_id: int) -> None:
    payment = Payment.objects.select_for_update().get(pk=payment_id)
    lesson, buyer = lesson_of(payment), payment.buyer or account_of(payment.payer)
    if payment.is_shelved or lesson is None or buyer is None:
        return
    if buyer.departed_at is None:
        new = library.shelve(buyer.pk, [lesson], LibraryEntry.Source.BOUGHT, provenance_of(payment))
        payment.entry = next(iter(new), None)
    payment.buyer, payment.is_shelved = buyer, True
    payment.save(update_fields=["buyer", "entry", "is_shelved"])


def sweep() -> None:
    """What a wallet bought without an account arrives when someone links that wallet."""
    linked = LinkedWallet.objects.filter(user__departed_at=None).values("address")
    waiting = Payment.objects.paid().filter(is_shelved=False, payer__in=linked)
    for payment_id in list(waiting.values_list("pk", flat=True)[:MOST_AT_ONCE]):
        shelve(payment_id)
