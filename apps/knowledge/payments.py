"""Accepting a payment for a listing. Once it is stored, `settlement` sees it through."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from x402.mechanisms.evm.constants import ERR_NONCE_ALREADY_USED
from x402.schemas import PaymentRequirements

from apps.accounts.models import User
from apps.chain import usdc
from apps.chain.models import Bookmark, Chain, Priority, Wallet
from apps.chain.rpc import access, endpoint
from apps.chain.sending import fees, gas_budget
from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.knowledge import delivery, facilitator, money, track_records, x402_messages
from apps.knowledge.models import Listing, Payment
from apps.knowledge.x402_messages import Declined, SignedTransfer
from apps.market import clock

# Each sale costs the operator the gas of two transfers.
SALES = Limit(200, "sales by one seller", "a day")
SALE_GAS = 250_000
# The request that accepts a payment settles it. The sweep steps in if that request dies.
HEAD_START = timedelta(seconds=3)


def terms_of(listing: Listing, *payer: str) -> PaymentRequirements:
    money.check_open(listing.pay_to, *payer)
    return facilitator.token().terms(listing.till.address, listing.price)


def accept(listing: Listing, transfer: SignedTransfer) -> Payment:
    """Store it, or raise `Declined`. Returns the payment that buys the entry.

    That is an earlier one if this payer has paid before, and the new one is then never spent. So
    a client that lost its answer need only ask again.
    """
    signed = transfer.authorization
    terms = terms_of(listing, signed.payer)
    if Payment.objects.filter(payer=signed.payer, nonce=signed.nonce).exists():
        raise Declined(ERR_NONCE_ALREADY_USED)
    buyer = delivery.account_of(signed.payer)
    first_block = Bookmark.objects.values_list("number", flat=True).first()
    is_first = not _earlier(listing, signed.payer, buyer).exists()
    facilitator.verify(transfer, terms, to_be_spent=is_first)
    if buyer and buyer.pk == listing.seller_id:
        raise Declined(x402_messages.OWN_LISTING)
    if is_first:
        _check_there_is_gas()
        SALES.spend(listing.seller_id)
    payment = Payment(
        listing=listing,
        buyer=buyer,
        payer=signed.payer,
        nonce=signed.nonce,
        till=listing.till,
        pay_to=listing.pay_to,
        amount=listing.price,
        first_block=first_block or Chain.current().first_block,
        provenance={
            "listing": listing.pk,
            "at": clock.now(),
            "network": terms.network,
            "practice": usdc.is_practice(),
            "record": track_records.card(listing).record.model_dump(),
        },
    )
    try:
        return _store(payment, listing, transfer)
    except IntegrityError:
        raise Declined(ERR_NONCE_ALREADY_USED) from None


def pay_from(wallet: Wallet, listing: Listing) -> Payment:
    """For a practice wallet, whose key the portal holds."""
    money.check_open()
    signed = x402_messages.authorize(wallet.address, listing.till.address, listing.price)
    return accept(listing, facilitator.token().sign(wallet, signed))


def _check_there_is_gas() -> None:
    """Better refused now than left to wait until it expires."""
    if endpoint.is_dev():
        return
    with access.ready() as w3:
        cost_wei = fees.most_wei(w3, SALE_GAS)
    try:
        gas_budget.check_cap(cost_wei, Priority.LOW)
    except gas_budget.NotEnoughGas:
        raise Refusal("The market has spent today's gas. Nothing was charged: try later.") from None


@transaction.atomic
def _store(payment: Payment, listing: Listing, transfer: SignedTransfer) -> Payment:
    Listing.objects.select_for_update(no_key=True).filter(pk=listing.pk).first()
    unchanged = Listing.objects.on_sale().filter(price=listing.price, pay_to=listing.pay_to)
    if not unchanged.filter(pk=listing.pk).exists():
        raise Declined(x402_messages.TERMS_CHANGED)
    if earlier := _earlier(listing, payment.payer, payment.buyer).first():
        payment.state = Payment.State.WAIVED
    else:
        payment.signed, payment.lesson = transfer.model_dump(), listing.entry.lesson.model_dump()
        payment.due_at = timezone.now() + HEAD_START
    payment.save()
    return earlier or payment


def _earlier(listing: Listing, payer: str, buyer: User | None) -> QuerySet[Payment]:
    theirs = Q(payer=payer) | Q(buyer=buyer) if buyer else Q(payer=payer)
    return listing.payments.standing().filter(theirs)
