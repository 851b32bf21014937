"""Cutting text to what a service takes. Each of them counts in its own way."""

from bisect import bisect_right
from collections.abc import Callable


def fit(text: str, most: int, size: Callable[[str], int] = len) -> str:
    if size(text) <= most:
        return text
    kept = bisect_right(range(len(text)), most, key=lambda end: size(text[:end] + "…")) - 1
    return text[: max(kept, 0)] + "…"


def utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
