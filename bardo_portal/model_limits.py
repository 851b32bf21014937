"""The language model's price and limits, as the environment gives them."""

import os
from contextlib import suppress

from django.core.exceptions import ImproperlyConfigured


def number(name: str, default: float, most: float) -> float:
    text = os.environ.get(name, "").strip()
    return _read(name, text, most) if text else default


def price(name: str) -> tuple[float, float] | None:
    """Dollars for a million tokens read and written. One figure stands for both."""
    if not (text := os.environ.get(name, "").strip()):
        return None
    read, _, written = text.partition("/")
    return _read(name, read, 1_000), _read(name, written or read, 1_000)


def _read(name: str, text: str, most: float) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text.strip().removeprefix("$"))) <= most:
            return value
    raise ImproperlyConfigured(f"{name} has {text!r}, which is not a number from 0 to {most:,}")
