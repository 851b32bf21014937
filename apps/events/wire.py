"""A GolemEvent as a browser or a program receives it."""

from collections.abc import Container
from typing import Any

from apps.events.models import GolemEvent


def to_wire(
    event: GolemEvent, *, owner: bool, shared: Container[str] = ()
) -> dict[str, Any] | None:
    """The flat JSON that this reader may see, or None if the event is not theirs to know of.

    `shared` holds the choices that the Golem's owner has opted in to.
    """
    kind = type(event.payload)
    if owner:
        seen = event.data.keys() - kind.sealed
    elif kind.public is None:
        return None
    else:
        seen = kind.public | {name for name, choice in kind.opt_in.items() if choice in shared}
    return {
        **{name: value for name, value in event.data.items() if name in seen},
        "type": event.type,
        "version": event.version,
        "timestamp": event.at * 1000,
        "golem_id": event.golem_id,
        "sequence": event.sequence,
        "tick": event.tick,
        "sentence": event.payload.sentence(),
    }
