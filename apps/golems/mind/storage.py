"""State as bytes: a format number, then JSON under zlib."""

import json
import zlib
from collections.abc import Callable, Iterable

from pydantic import TypeAdapter

from apps.common.errors import Refusal
from apps.common.upgrades import Upgrades
from apps.golems.mind.learning.grimoire import Grimoire
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.state import State

# A field of the state that is renamed, or changes its type or meaning, needs a step here, under
# `@UPGRADES.step(to=N)`. A new field with a default needs none, nor does one that goes away.
UPGRADES = Upgrades("This Golem's state")

_STATE = TypeAdapter(State)


def dump_state(state: State) -> bytes:
    return bytes([UPGRADES.version]) + zlib.compress(_STATE.dump_json(state), level=1)


def load_state(blob: bytes, read_entries: Callable[[], Iterable[Entry]]) -> State:
    """`read_entries` gives every kept entry. It is called once at most, when a tick needs them."""
    version = blob[0] if blob else UPGRADES.version
    UPGRADES.check(version)
    try:
        text = zlib.decompress(blob[1:])
        if version < UPGRADES.version:
            text = json.dumps(UPGRADES.apply(json.loads(text), version)).encode()
        state = _STATE.validate_json(text)
    except (zlib.error, ValueError) as error:
        raise Refusal("This Golem's stored state is damaged.") from error
    state.grimoire = Grimoire(read_entries)
    return state
