"""State as bytes: a format number, then JSON under zlib."""

import zlib
from collections.abc import Callable, Iterable

from pydantic import TypeAdapter, ValidationError

from apps.common.errors import Refusal
from apps.golems.mind.grimoire import Grimoire
from apps.golems.mind.records import Entry
from apps.golems.mind.state import State

# A new field with a default needs no rise: older states load without it.
FORMAT = 1

_STATE = TypeAdapter(State)


def dump_state(state: State) -> bytes:
    return bytes([FORMAT]) + zlib.compress(_STATE.dump_json(state), level=1)


def load_state(blob: bytes, read_entries: Callable[[], Iterable[Entry]]) -> State:
    """`read_entries` gives every kept entry. It is called once at most, when a tick needs them."""
    if blob and blob[0] != FORMAT:
        raise Refusal(f"This Golem is stored in format {blob[0]}; this version reads {FORMAT}.")
    try:
        state = _STATE.validate_json(zlib.decompress(blob[1:]))
    except (zlib.error, ValidationError) as error:
        raise Refusal("This Golem's stored state is damaged.") from error
    state.grimoire = Grimoire(read_entries)
    return state
