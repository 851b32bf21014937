"""The keys that come from the home's `secrets/news`, which is made when it is first needed."""

import hashlib
import hmac
import json
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings

from apps.common.home import NEWS_SECRET, MissingSecret


def seal(destination: dict[str, str]) -> str:
    return _cipher().encrypt(json.dumps(destination).encode()).decode()


def unseal(sealed: str) -> dict[str, str]:
    try:
        return dict(json.loads(_cipher().decrypt(sealed)))
    except InvalidToken:
        raise MissingSecret(f"secrets/{NEWS_SECRET} is not the one that sealed this") from None


def fingerprint(identity: str) -> str:
    return _derive(f"fingerprint/{identity}").hex()


def pairing_code(user_id: int) -> str:
    """Six digits, which show that a Telegram chat is this person's."""
    return str(100_000 + int.from_bytes(_derive(f"pairing/{user_id}")) % 900_000)


def suggestion(nonce: str) -> bytes:
    """32 secret bytes, which the nonce alone does not give away."""
    return _derive(f"suggestion/{nonce}")


def vapid_key() -> ec.EllipticCurvePrivateKey:
    """Never change this: a browser's subscription is bound to the public key."""
    below_the_curves_order = int.from_bytes(_derive("vapid")) >> 1
    return ec.derive_private_key(below_the_curves_order + 1, ec.SECP256R1())


def vapid_public_key() -> str:
    """As `PushManager.subscribe` takes it."""
    point = vapid_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(_derive("seal")))


def _derive(use: str) -> bytes:
    if not settings.HOME.has_secret(NEWS_SECRET):
        settings.HOME.make_secrets(NEWS_SECRET)
    secret = bytes.fromhex(settings.HOME.secret(NEWS_SECRET))
    return hmac.digest(secret, use.encode(), hashlib.sha256)
