"""The digest of a life: a hash chain over all that it does, and none of how it is worded."""

from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from apps.golems.mind.protocol.outcome import Outcome

# Rises, once in a release, when the same birth, prices and letters would give another digest.
RULES = 2

# A field of plain `str` is taken for prose, unless it has one of these names.
_IDENTIFIERS = frozenset(
    {
        "action",
        "choice",
        "cues",
        "held_gates",
        "key",
        "last_moods",
        "marks",
        "milestone",
        "payload",
        "status",
        "tags",
        "trigger",
        "type",
    }
)
# These are not prose, but nothing except wording depends on them.
_OF_CHARACTER = frozenset({"heritage", "mentions"})

Exclusion = dict[str, Any]


def extend(digest: str, out: Outcome) -> str:
    """The digest after one more tick."""
    chained = sha256(f"{digest} {out.tick} {out.at}".encode())
    deeds: tuple[BaseModel, ...] = (*out.events, *out.postings, *out.records, *out.intents)
    for deed in deeds:
        chained.update(_writer_of(type(deed))(deed))
    return chained.hexdigest()


@cache
def _writer_of(shape: type[BaseModel]) -> Callable[[BaseModel], bytes]:
    """As `model_dump_json`, without its wrapping, which costs as much as the work."""
    return partial(shape.__pydantic_serializer__.to_json, exclude=_prose_of(shape) or None)


@cache
def _prose_of(shape: type[BaseModel]) -> Exclusion:
    return {
        name: prose
        for name, field in shape.model_fields.items()
        if name not in _IDENTIFIERS
        and (prose := name in _OF_CHARACTER or _prose_in(field.annotation))
    }


def _prose_in(annotation: Any) -> Exclusion | bool:
    """True if all of such a value is left out, or else the parts of it that are."""
    if annotation is str:
        return True
    origin = get_origin(annotation)
    if origin is None and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return _prose_of(annotation)
    parts = () if origin is Literal else get_args(annotation)
    prose = next(filter(None, map(_prose_in, parts)), False)
    return {"__all__": prose} if isinstance(prose, dict) and origin in (tuple, dict) else prose
