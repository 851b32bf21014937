"""Keys, encrypted at rest. Pages call this, so it does without web3."""

import base64
import secrets

from cryptography.fernet import Fernet, InvalidToken
from eth_keys.datatypes import PrivateKey

from apps.chain import home_secrets
from apps.chain.endpoint import NodeDown
from apps.chain.models import Wallet
from apps.common.home import WALLETS_SECRET, MissingSecret


class KeyUnavailable(NodeDown):
    """As in an outage, the work is sound and waits: here, for the secret to be put back."""


def create_wallet(*, is_purse: bool = False) -> Wallet:
    check_secret()
    key = secrets.token_bytes(32)
    return Wallet.objects.create(
        address=_address_of(key),
        sealed_key=_cipher(_secret()).encrypt(key).decode(),
        is_purse=is_purse,
    )


def unseal_key(wallet: Wallet) -> bytes:
    try:
        return _cipher(_secret()).decrypt(wallet.sealed_key)
    except InvalidToken:
        raise KeyUnavailable(
            f"the key of wallet {wallet} was not sealed with this home's secrets/wallets file"
        ) from None


def holds_own_key(wallet: Wallet) -> bool:
    try:
        return _address_of(unseal_key(wallet)) == wallet.address
    except KeyUnavailable:
        return False


def check_secret() -> None:
    """Raises `KeyUnavailable` unless the home's secret is the one that the first wallet has."""
    if first := Wallet.objects.order_by("pk").first():
        unseal_key(first)


def is_sealed_with(secret: str, sealed_key: str) -> bool:
    try:
        return bool(_cipher(secret).decrypt(sealed_key))
    except InvalidToken:
        return False


def _address_of(key: bytes) -> str:
    return PrivateKey(key).public_key.to_checksum_address()


def _secret() -> str:
    try:
        return home_secrets.read(WALLETS_SECRET)
    except MissingSecret as missing:
        raise KeyUnavailable(str(missing)) from None


def _cipher(secret: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(bytes.fromhex(secret)))
