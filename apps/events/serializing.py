"""A GolemEvent as a browser or a program receives it."""

from collections.abc import Container, Set
from typing import Any

from apps.events.models import GolemEvent


def to_wire(
    event: GolemEvent, *, owner: bool, shared: Container[str] = ()
) -> dict[str, Any] | None:
    """The flat JSON that this reader may see, or None if the event is not theirs to know of.

    `shared` holds the choices that the Golem's owner has opted in to.
    """
    kind = type(event.payload)
    seen: Set[str]
    if owner:
        seen = kind.model_fields.keys() - kind.sealed
    elif kind.public is None:
        return None
    else:
        seen = kind.public | {name for name, choice in kind.opt_in.items() if choice in shared}
    return {
        **event.payload.model_dump(mode="json", include=set(seen)),
        "type": event.type,
        "version": kind.upgrades.version,
        "timestamp": event.at * 1000,
        "golem_id": event.golem_id,
        "sequence": event.sequence,
        "tick": event.tick,
        "sentence": event.payload.sentence_for(owner=owner),
    }
