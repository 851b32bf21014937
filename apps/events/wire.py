"""A GolemEvent as a browser or a program receives it."""

from typing import Any

from apps.events.models import GolemEvent


def to_wire(event: GolemEvent, *, owner: bool) -> dict[str, Any] | None:
    """The flat JSON that this reader may see, or None if the event is not theirs to know of."""
    public = event.payload.public
    if owner:
        fields = event.data
    elif public is None:
        return None
    else:
        fields = {name: value for name, value in event.data.items() if name in public}
    return {
        **fields,
        "type": event.type,
        "version": event.version,
        "timestamp": event.at * 1000,
        "golem_id": event.golem_id,
        "sequence": event.sequence,
        "tick": event.tick,
        "sentence": event.payload.sentence(),
    }
