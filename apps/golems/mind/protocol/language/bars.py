"""Bar lengths. Each divides a day, so bars are aligned to midnight UTC."""

import re

from apps.golems.mind.protocol.language.errors import RuleError
from apps.golems.mind.protocol.terms import DAY, HOUR, MINUTE

_UNITS = {"d": DAY, "h": HOUR, "m": MINUTE}
_LENGTH = re.compile(r"([0-9]{1,5})[ -]?(m|mins?|minutes?|h|hrs?|hours?|d|days?)")


def bar_seconds(text: str) -> int:
    found = _LENGTH.fullmatch(text.strip().lower())
    seconds = int(found[1]) * _UNITS[found[2][0]] if found else 0
    if not seconds or DAY % seconds:
        raise RuleError(
            f"{text[:20]!r} is not a bar length. Give one that divides a day, such as 5m, 30m, 4h"
            " or 1d."
        )
    return seconds


def bar_name(seconds: int) -> str:
    unit = next(unit for unit, size in _UNITS.items() if seconds % size == 0)
    return f"{seconds // _UNITS[unit]}{unit}"


def bar_adjective(seconds: int) -> str:
    """Such as "30-minute"."""
    name = bar_name(seconds)
    return f"{name[:-1]}-{ {'d': 'day', 'h': 'hour', 'm': 'minute'}[name[-1]] }"
