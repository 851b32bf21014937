"""Taking the environment's secrets out of text that is about to be logged or shown."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import quote, unquote

MASK = "[secret]"
# Providers put keys in a path or a query. A shorter part, such as /v1, is not one.
SHORTEST_KEY = 10

_ADDRESSES = re.compile(r"(BARDO_(?!PUBLIC_)\w*(URL|API)|DATABASE_URL|REDIS_URL)")
_KEYS = re.compile(r"BARDO_\w*(KEY|TOKEN|PASSWORD|SECRET)|PGPASSWORD")
# Not urlsplit: it refuses a mistyped address, which is just the kind that ends in a traceback.
_URL = re.compile(r"(?P<scheme>[^:/]*://)?((?P<credentials>.*)@)?[^/?#]*(?P<rest>.*)", re.DOTALL)
# Any address's password, and the signed link in a mail.
_BY_SHAPE = re.compile(r"(://[^\s/:@]*:)[^\s/@]+(?=@)|(/mail/(?:confirm|unsubscribe)/)[^\s/]+")
_API_KEY = re.compile(r"bardo_[0-9a-f]{48}")


def redact(text: str) -> str:
    ours = (name for name in os.environ if _ADDRESSES.fullmatch(name) or _KEYS.fullmatch(name))
    if pattern := _pattern(tuple((name, os.environ[name]) for name in ours)):
        text = pattern.sub(MASK, text)
    return _BY_SHAPE.sub(rf"\1\2{MASK}", _API_KEY.sub(MASK, text))


@lru_cache(maxsize=1)
def _pattern(variables: tuple[tuple[str, str], ...]) -> re.Pattern[str] | None:
    spellings = {
        spelling
        for name, value in variables
        for secret in ([value.removeprefix("0x")] if _KEYS.fullmatch(name) else _keys_in(value))
        for plain in (secret, unquote(secret))
        for spelling in (plain, quote(plain, safe=""), repr(plain)[1:-1])
        if plain.strip()
    }
    longest_first = sorted(spellings, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first))) if spellings else None


def _keys_in(address: str) -> Iterator[str]:
    parts = _URL.fullmatch(address)
    if parts is None:
        return
    user, _, password = (parts["credentials"] or "").partition(":")
    yield password
    yield from re.findall(r"[?&]password=([^&#]+)", parts["rest"])
    others = [user, *re.split(r"[/?&#](?:\w+=)?", parts["rest"])]
    yield from (other for other in others if len(other) >= SHORTEST_KEY)
