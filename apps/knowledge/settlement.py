"""Seeing a payment through: into the till, into the buyer's Library, and on to the seller.

Each step reads what is left to do, so it may be cut short anywhere, or run twice at once.
"""

import logging
import time
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone
from eth_utils.crypto import keccak
from x402.mechanisms.evm.constants import ERR_SETTLEMENT_PENDING
from x402.schemas import SettleResponse

from apps.chain import guards, sync
from apps.chain.models import Priority
from apps.chain.rpc import access, endpoint, polling, receipts
from apps.chain.sending import outbox
from apps.common.errors import Refusal, unexpected
from apps.common.redaction import redact
from apps.common.sweeps import for_one_turn
from apps.knowledge import delivery, facilitator, x402_messages
from apps.knowledge.models import Payment
from apps.knowledge.x402_messages import SignedTransfer

logger = logging.getLogger(__name__)

State = Payment.State

MOST_AT_ONCE = 50
# The least seconds until the next look.
LOOK_AGAIN, AFTER_TROUBLE = 2, 20
# Past any reorg that could bring back a block in which it had not yet expired, and any lag.
EXPIRY_MARGIN_SECONDS = 120
FOR_EVER = 2**255


def sweep() -> None:
    due = Payment.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for payment in for_one_turn(due.select_related("till")[:MOST_AT_ONCE]):
        try:
            _finish(payment)
        except Refusal as refusal:
            _postpone(payment, str(refusal), AFTER_TROUBLE)
        except Exception as error:
            logger.exception("%s cannot go on", payment)
            _postpone(payment, unexpected(error), AFTER_TROUBLE)


def wait_for(payment: Payment, *, seconds: float) -> None:
    """Collect and deliver it while its buyer waits. What is left falls to the sweep."""
    deadline = time.monotonic() + seconds
    with suppress(Refusal):
        while _collect(payment) and time.monotonic() + sync.POLL_SECONDS < deadline:
            time.sleep(sync.POLL_SECONDS)
    delivery.shelve(payment.pk)
    payment.refresh_from_db()


def _finish(payment: Payment) -> None:
    is_on_its_way = _collect(payment)
    if payment.is_paid:
        delivery.shelve(payment.pk)
        is_on_its_way = _pay_out(payment)
    if is_on_its_way:
        _postpone(payment, "", LOOK_AGAIN)
    else:
        Payment.objects.filter(pk=payment.pk).update(due_at=None, trouble="")


def _collect(payment: Payment) -> bool:
    """True while its transaction is not yet confirmed. Raises `Refusal` if it is held up."""
    if not payment.is_pending:
        return False
    transfer = SignedTransfer.model_validate(payment.signed)
    result = facilitator.settle(f"x402:{payment.pk}", transfer, Priority.LOW)
    if result.error_reason == ERR_SETTLEMENT_PENDING:
        return True
    pending = Payment.objects.filter(pk=payment.pk, state=State.PENDING)
    # Though ours has failed, anyone who saw it can spend it until it expires. So it is watched.
    has_expired = not result.success and _has_expired(transfer)
    if found := _transaction_of(payment, transfer, result):
        with access.ready() as w3:
            state = State.PAID if receipts.is_confirmed(w3, found) else State.PENDING
        pending.update(state=state, hash=found, trouble="")
    elif has_expired:
        pending.update(state=State.LAPSED, hash="", lesson=None, trouble="", due_at=None)
    else:
        raise _held_up(result)
    payment.refresh_from_db()
    return payment.is_pending


def _pay_out(payment: Payment) -> bool:
    """As `_collect`. The till signs and the operator sends, so the till needs no ether."""
    if payment.payout_hash:
        return False
    guards.check_signing()
    # The token takes a nonce once, so however often this is tried, the seller is paid once.
    nonce = keccak(text=f"{payment.payer}:{payment.nonce}")
    signed = x402_messages.authorize(
        payment.till.address,
        payment.pay_to,
        payment.amount,
        nonce=f"0x{nonce.hex()}",
        until=FOR_EVER,
    )
    transfer = facilitator.token().sign(payment.till, signed)
    key = outbox.key_for_try(f"x402-payout:{payment.pk}")
    result = facilitator.settle(key, transfer, Priority.USUAL)
    if result.error_reason == ERR_SETTLEMENT_PENDING:
        return True
    if not (found := _transaction_of(payment, transfer, result)):
        raise _held_up(result)
    Payment.objects.filter(pk=payment.pk).update(payout_hash=found)
    return False


def _transaction_of(
    payment: Payment, transfer: SignedTransfer, result: SettleResponse
) -> str | None:
    if result.success:
        return result.transaction
    return facilitator.find(transfer.authorization, payment.first_block)


def _has_expired(transfer: SignedTransfer) -> bool:
    """By the chain's own clock, which on the dev chain is the world's and may be years behind."""
    with access.ready() as w3:
        now = time.time() if endpoint.is_dev() else w3.eth.get_block("latest")["timestamp"]
    return now > int(transfer.authorization.valid_before) + EXPIRY_MARGIN_SECONDS


def _held_up(result: SettleResponse) -> Refusal:
    return Refusal(result.error_message or f"the transfer failed ({result.error_reason})")


def _postpone(payment: Payment, trouble: str, least_seconds: int) -> None:
    wait = timedelta(seconds=polling.pause_seconds(payment.created_at, least=least_seconds))
    unfinished = Payment.objects.filter(pk=payment.pk).exclude(due_at=None)
    unfinished.update(trouble=redact(trouble), due_at=timezone.now() + wait)
