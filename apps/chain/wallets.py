"""Keys, encrypted at rest. Pages call this, so it does without web3."""

import base64
import secrets

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from eth_keys.datatypes import PrivateKey

from apps.chain.models import Wallet
from apps.common.errors import Refusal


def create_wallet(*, is_purse: bool = False) -> Wallet:
    key = secrets.token_bytes(32)
    return Wallet.objects.create(
        address=_address_of(key),
        sealed_key=_cipher().encrypt(key).decode(),
        is_purse=is_purse,
    )


def unseal_key(wallet: Wallet) -> bytes:
    try:
        return _cipher().decrypt(wallet.sealed_key)
    except InvalidToken:
        raise Refusal(
            f"The key of wallet {wallet} was not sealed with this home's secrets/wallets file."
        ) from None


def holds_own_key(wallet: Wallet) -> bool:
    try:
        return _address_of(unseal_key(wallet)) == wallet.address
    except Refusal:
        return False


def _address_of(key: bytes) -> str:
    return PrivateKey(key).public_key.to_checksum_address()


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(bytes.fromhex(settings.HOME.secret("wallets"))))
