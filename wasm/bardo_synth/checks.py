"""Small checks of JSON values. Each returns the value, or refuses it and names its place."""

from collections.abc import Collection
from typing import Any

from bardo_synth.errors import SoundError
from bardo_synth.score.state import Json

KINDS = {dict: "an object", list: "a list", type(None): "null", bool: "true or false"}


def shown(value: object) -> str:
    """A value in a few characters and on one line, however large or deep it is."""
    if isinstance(value, str):
        return repr(value[:40] + "…" * (len(value) > 40))
    if isinstance(value, float) or (type(value) is int and abs(value) < 1 << 70):
        return str(value)
    return "a huge number" if type(value) is int else KINDS.get(type(value), type(value).__name__)


def refusal(place: str, problem: str) -> SoundError:
    return SoundError(f"{place}: {problem}")


def an_object(value: Any, place: str, keys: Collection[str] | None = None) -> Json:
    if not isinstance(value, dict):
        raise refusal(place, f"expected an object, not {shown(value)}")
    if keys is not None:
        for key in value:
            one_of(key, place, keys, "key")
    return value


def required(holder: Json, key: str, place: str) -> Any:
    if key not in holder:
        raise refusal(f"{place}.{key}", "is missing")
    return holder[key]


def optional(holder: Json, key: str, default: Any) -> Any:
    """Null counts as absent, as it is how many writers spell an empty option."""
    return default if holder.get(key) is None else holder[key]


def a_list(value: Any, place: str, most: int, least: int = 0) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise refusal(place, f"expected a list, not {shown(value)}")
    if not least <= len(value) <= most:
        wanted = f"exactly {most}" if least == most else f"at most {most}"
        raise refusal(place, f"has {len(value)} items, and may have {wanted}")
    return list(value)


def a_number(value: Any, place: str, low: float, high: float) -> float:
    """NaN fails the comparison, and is refused with the rest."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise refusal(
            place, f"expected a number from {low:.12g} to {high:.12g}, not {shown(value)}"
        )
    return value


def a_whole_number(value: Any, place: str, low: float, high: float) -> int:
    if a_number(value, place, low, high) != int(value):
        raise refusal(place, f"expected a whole number, not {shown(value)}")
    return int(value)


def a_text(value: Any, place: str, longest: int, shortest: int = 0) -> str:
    if not isinstance(value, str):
        raise refusal(place, f"expected text, not {shown(value)}")
    if not shortest <= len(value) <= longest:
        raise refusal(place, f"has {len(value)} characters, and may have {shortest} to {longest}")
    if any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value):
        raise refusal(place, "holds a character that cannot be stored")
    return value


def a_name(value: Any, place: str) -> str:
    name = a_text(value, place, 32, 1)
    if "/" in name or not name.isprintable():
        raise refusal(place, f"{shown(name)} may not hold a slash or a control character")
    return name


def one_of(value: Any, place: str, names: Collection[str], what: str) -> str:
    if not isinstance(value, str) or value not in names:
        choices = f"; there are {', '.join(names) or 'none'}" if len(names) <= 20 else ""
        raise refusal(place, f"unknown {what} {shown(value)}{choices}")
    return value
