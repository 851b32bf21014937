"""The market's side of an x402 exchange over HTTP."""

from http import HTTPStatus
from typing import Any, NamedTuple

from x402.http import (
    PAYMENT_REQUIRED_HEADER,
    PAYMENT_RESPONSE_HEADER,
    encode_payment_required_header,
    encode_payment_response_header,
)
from x402.mechanisms.evm.constants import ERR_SETTLEMENT_PENDING, ERR_TRANSACTION_FAILED
from x402.schemas import PaymentPayload, PaymentRequired, ResourceInfo, SettleResponse

from apps.chain import usdc
from apps.knowledge import delivery, facilitator, payments, settlement, track_records, x402_messages
from apps.knowledge.models import Listing, Payment

FORMAT = 1
# Under the half minute at which clients and proxies begin to give up.
PATIENCE_SECONDS = 25


class PaywallResponse(NamedTuple):
    status: HTTPStatus
    body: dict[str, Any]
    headers: dict[str, str]


def serve(listing: Listing, url: str, payment_header: str | None) -> PaywallResponse:
    """Raises `Refusal` if no payment can be taken just now."""
    if payment_header is None:
        return _ask(listing, url, "payment_required", "Pay with an x402 client.")
    try:
        payment = payments.accept(listing, x402_messages.read_payment(payment_header))
    except x402_messages.Declined as declined:
        return _ask(listing, url, declined.reason, str(declined))
    settlement.wait_for(payment, seconds=PATIENCE_SECONDS)
    lesson = delivery.lesson_of(payment)
    if lesson is None:
        return _unsettled(listing, url, payment)
    body = {
        "format": "bardo-entry",
        "version": FORMAT,
        "entry": lesson.model_dump(mode="json"),
        "provenance": delivery.provenance_of(payment),
    }
    return PaywallResponse(HTTPStatus.OK, body, _receipt(payment))


def unsigned_payment(listing: Listing, payer: str) -> dict[str, Any]:
    """For a browser: the typed data for its wallet, and the payment that lacks only a signature."""
    terms = payments.terms_of(listing, payer)
    signed = x402_messages.authorize(payer, terms.pay_to, listing.price)
    payment = PaymentPayload(payload={"authorization": signed.model_dump()}, accepted=terms)
    return {
        "typedData": facilitator.token().typed_data(signed),
        "payment": payment.model_dump(exclude_none=True),
    }


def _ask(listing: Listing, url: str, reason: str, message: str) -> PaywallResponse:
    label = " Its price is in practice USDC, which is worth nothing." if usdc.is_practice() else ""
    required = PaymentRequired(
        error=reason,
        resource=ResourceInfo(
            url=url,
            description=f"{track_records.card(listing).record.headline}.{label}",
            mime_type="application/json",
        ),
        accepts=[payments.terms_of(listing)],
    )
    return PaywallResponse(
        HTTPStatus.PAYMENT_REQUIRED,
        required.model_dump(exclude_none=True) | {"message": message},
        {PAYMENT_REQUIRED_HEADER: encode_payment_required_header(required)},
    )


def _unsettled(listing: Listing, url: str, payment: Payment) -> PaywallResponse:
    if not payment.is_pending:
        return _ask(listing, url, ERR_TRANSACTION_FAILED, "Nothing was charged. Pay again.")
    stage = "is mined, and waits to be confirmed" if payment.hash else "is on its way"
    message = f"The payment {stage}. Ask again: a wallet is charged only once."
    body = {"error": ERR_SETTLEMENT_PENDING, "message": message}
    return PaywallResponse(HTTPStatus.PAYMENT_REQUIRED, body, _receipt(payment))


def _receipt(payment: Payment) -> dict[str, str]:
    receipt = SettleResponse(
        success=payment.is_paid,
        error_reason=None if payment.is_paid else ERR_SETTLEMENT_PENDING,
        payer=payment.payer,
        transaction=payment.hash,
        network=payment.provenance["network"],
    )
    return {PAYMENT_RESPONSE_HEADER: encode_payment_response_header(receipt)}
