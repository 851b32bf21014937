"""Keys, encrypted at rest. Pages call this, so it does without web3.

Off the dev chain they are derived from the home's secret, so that a restored home can find those
that were made after its backup. The dev chain goes back with its home, and there they are random.
"""

import base64
import hashlib
import hmac
import secrets
from enum import StrEnum
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from cryptography.fernet import Fernet, InvalidToken
from eth_keys.datatypes import PrivateKey

from apps.chain import fence, home_secrets
from apps.chain.models import Chain, Wallet
from apps.chain.rpc import endpoint
from apps.chain.rpc.endpoint import NodeDown
from apps.common.home import WALLETS_SECRET, MissingSecret

HOUSE = "the house"
_ACCOUNT = "account "


class KeyUnavailable(NodeDown):
    """As in an outage, the work is sound and waits: here, for the secret to be put back."""


class Use(StrEnum):
    PURSE = "purse"
    GOLEM = "golem"
    TILL = "till"


class Series(NamedTuple):
    """The wallets of one use for one holder: an owner's address, `account_holder` or `HOUSE`."""

    use: Use
    holder: str


def account_holder(user_id: int) -> str:
    """For an owner who has linked no wallet."""
    return f"{_ACCOUNT}{user_id}"


def account_id(holder: str) -> int | None:
    return int(holder.removeprefix(_ACCOUNT)) if holder.startswith(_ACCOUNT) else None


def create_wallet(series: Series | None = None, *, is_purse: bool = False) -> Wallet:
    """With no `series` its key is random, and only a later backup will have it."""
    check_secret()
    if series is None or endpoint.is_dev():
        return keep_key(secrets.token_bytes(32), is_purse=is_purse)
    # A restored copy derives under a new count of takeovers, and so repeats no other copy's key.
    if fence.restored_copy():
        raise KeyUnavailable(fence.RESTORED)
    takeovers = fence.takeovers()
    facts = {"is_purse": is_purse, "series": _name_of(series, takeovers)}
    numbers = count(count_in(series, takeovers))
    while True:
        wallet, is_new = _store(derive_key(series, takeovers, next(numbers)), **facts)
        if is_new:
            return wallet


def keep_key(key: bytes, *, is_purse: bool = False) -> Wallet:
    return _store(key, is_purse=is_purse)[0]


def derive_key(series: Series, takeovers: int, number: int) -> bytes:
    """Never change this, or `_derive`: the keys that it gave could not be found again."""
    return _derive(f"{series.use}/{series.holder}/{takeovers}/{number}")


def count_in(series: Series, takeovers: int) -> int:
    return Wallet.objects.filter(series=_name_of(series, takeovers)).count()


def counting_key() -> bytes:
    """Of the wallet whose nonce counts the takeovers."""
    return _derive("takeovers")


def counting_address() -> str:
    return _cached_address_of(counting_key())


def unseal_key(wallet: Wallet) -> bytes:
    try:
        return _cipher(_secret()).decrypt(wallet.sealed_key)
    except InvalidToken:
        raise KeyUnavailable(
            f"the key of wallet {wallet} was not sealed with this home's secrets/wallets file"
        ) from None


def holds_own_key(wallet: Wallet) -> bool:
    try:
        return address_of(unseal_key(wallet)) == wallet.address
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


def address_of(key: bytes) -> str:
    return PrivateKey(key).public_key.to_checksum_address()


# It is asked for before every signature, and takes milliseconds.
_cached_address_of = lru_cache(maxsize=1)(address_of)


def _store(key: bytes, **facts: object) -> tuple[Wallet, bool]:
    sealed_key = _cipher(_secret()).encrypt(key).decode()
    return Wallet.objects.get_or_create(
        address=address_of(key), defaults={"sealed_key": sealed_key, **facts}
    )


def _derive(path: str) -> bytes:
    # With the operator's address, or a new database beside old secrets would repeat old keys.
    message = f"bardo wallet 1/{Chain.current().operator.address}/{path}"
    return hmac.digest(bytes.fromhex(_secret()), message.encode(), hashlib.sha256)


def _name_of(series: Series, takeovers: int) -> str:
    """It gives away no owner, as the row outlives their account."""
    return _derive(f"name/{series.use}/{series.holder}/{takeovers}").hex()[:32]


def _secret() -> str:
    try:
        return home_secrets.read(WALLETS_SECRET)
    except MissingSecret as missing:
        raise KeyUnavailable(str(missing)) from None


def _cipher(secret: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(bytes.fromhex(secret)))
