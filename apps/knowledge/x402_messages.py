"""x402's messages, as this market writes and reads them: version 2, `exact`, by EIP-3009."""

import secrets
import time
from typing import Annotated, Any, NamedTuple

from eth_account import Account
from eth_utils.address import to_checksum_address
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints
from pydantic.alias_generators import to_camel
from x402.http.utils import safe_base64_decode
from x402.mechanisms.evm import constants as codes
from x402.mechanisms.evm.types import AUTHORIZATION_TYPES, DOMAIN_TYPES
from x402.schemas import X402_VERSION, PaymentPayload, PaymentRequirements

from apps.chain.models import Wallet
from apps.chain.wallets import unseal_key
from apps.common.errors import Refusal

TIMEOUT_SECONDS = 300
# A payment is watched for as long as it could be spent. This leaves room for a clock that is fast.
LONGEST_VALIDITY_SECONDS = 3600
LONGEST_HEADER = 16_384

MALFORMED = "invalid_payload"
TOO_LASTING = "authorization_lasts_too_long"
OWN_LISTING = "own_listing"
TERMS_CHANGED = "terms_changed"

_REASONS = {
    MALFORMED: "That is not an x402 version 2 payment by EIP-3009.",
    TOO_LASTING: "A payment must expire within an hour.",
    OWN_LISTING: "This listing is your own.",
    TERMS_CHANGED: "The seller has just changed or withdrawn this listing.",
    codes.ERR_RECIPIENT_MISMATCH: "That payment was made out for something else.",
    codes.ERR_AUTHORIZATION_VALUE_MISMATCH: "That payment is not for the price that is asked.",
    codes.ERR_VALID_BEFORE_EXPIRED: "That payment has expired.",
    codes.ERR_VALID_AFTER_FUTURE: "That payment is not valid yet, by the chain's clock.",
    codes.ERR_NONCE_ALREADY_USED: "That payment has been used already.",
    codes.ERR_INSUFFICIENT_BALANCE: "That wallet holds too little USDC.",
    codes.ERR_INVALID_SIGNATURE: "That payment was not signed by its payer, for this token.",
}


class Declined(Refusal):
    """A payment that buys nothing, and costs nothing."""

    def __init__(self, reason: str) -> None:
        super().__init__(_REASONS.get(reason, "The token would not accept that payment."))
        self.reason = reason  # in x402's words


_Address = Annotated[
    str, StringConstraints(pattern="^0x[0-9a-fA-F]{40}$"), AfterValidator(to_checksum_address)
]
_Number = Annotated[str, StringConstraints(pattern="^[0-9]{1,77}$")]


class Authorization(BaseModel):
    """Each has one spelling, so that a unique key knows it again."""

    model_config = ConfigDict(alias_generator=to_camel, serialize_by_alias=True, frozen=True)

    payer: _Address = Field(alias="from")
    to: _Address
    value: _Number
    valid_after: _Number
    valid_before: _Number
    nonce: Annotated[str, StringConstraints(pattern="^0x[0-9a-fA-F]{64}$", to_lower=True)]


class SignedTransfer(BaseModel):
    authorization: Authorization
    signature: Annotated[str, StringConstraints(pattern="^0x([0-9a-fA-F]{2})+$")]


class TokenDomain(NamedTuple):
    """With its EIP-712 domain."""

    chain_id: int
    address: str
    name: str
    version: str

    @property
    def network(self) -> str:
        return f"eip155:{self.chain_id}"

    def terms(self, pay_to: str, amount: int) -> PaymentRequirements:
        return PaymentRequirements(
            scheme=codes.SCHEME_EXACT,
            network=self.network,
            asset=self.address,
            amount=str(amount),
            pay_to=pay_to,
            max_timeout_seconds=TIMEOUT_SECONDS,
            extra={"name": self.name, "version": self.version},
        )

    def typed_data(self, authorization: Authorization) -> dict[str, Any]:
        """As `eth_signTypedData_v4` takes it."""
        return {
            "types": DOMAIN_TYPES | AUTHORIZATION_TYPES,
            "primaryType": "TransferWithAuthorization",
            "domain": {
                "name": self.name,
                "version": self.version,
                "chainId": self.chain_id,
                "verifyingContract": self.address,
            },
            "message": authorization.model_dump(),
        }

    def sign(self, wallet: Wallet, authorization: Authorization) -> SignedTransfer:
        message = self.typed_data(authorization)
        signed = Account.sign_typed_data(unseal_key(wallet), full_message=message)
        return SignedTransfer(authorization=authorization, signature=signed.signature.to_0x_hex())


def authorize(
    payer: str, to: str, amount: int, *, nonce: str = "", until: int = 0
) -> Authorization:
    return Authorization.model_validate(
        {
            "from": payer,
            "to": to,
            "value": str(amount),
            "validAfter": "0",
            "validBefore": str(until or int(time.time()) + TIMEOUT_SECONDS),
            "nonce": nonce or f"0x{secrets.token_hex(32)}",
        }
    )


def read_payment(header: str) -> SignedTransfer:
    """Only the signed part is kept. What a client says that it accepted binds nobody."""
    if len(header) > LONGEST_HEADER:
        raise Declined(MALFORMED)
    try:
        payment = PaymentPayload.model_validate_json(safe_base64_decode(header))
        transfer = SignedTransfer.model_validate(payment.payload)
    except ValueError:
        raise Declined(MALFORMED) from None
    if payment.x402_version != X402_VERSION:
        raise Declined(MALFORMED)
    if int(transfer.authorization.valid_before) > time.time() + LONGEST_VALIDITY_SECONDS:
        raise Declined(TOO_LASTING)
    return transfer
