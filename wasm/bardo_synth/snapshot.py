"""The snapshot format: a rack, a state and an event loop, which together are a song."""

from typing import Any

from bardo_synth.checks import (
    a_list,
    a_number,
    a_text,
    a_whole_number,
    an_object,
    one_of,
    optional,
    refusal,
    required,
    shown,
)
from bardo_synth.dsp.chance import derive
from bardo_synth.rack import FORMAT_VERSION, check_rack
from bardo_synth.score.conductor import NEWBORN_SECONDS
from bardo_synth.score.loop import CUES, EVENT_GATES, LOOP_SECONDS
from bardo_synth.score.state import CATEGORIES, FIELDS, PHASES, U32, Json, composite_vitality

MOST_EVENTS = 2000
LARGEST_COUNT = 1 << 53  # the most that a browser's JSON holds exactly
UNDEFINED_ACCURACY = 0.5
NAMED_VALUES = {"t0": 0, "t1": 1, "t2": 2} | {name: index for index, name in enumerate(PHASES)}


def check_snapshot(snapshot: Any, place: str = "snapshot") -> Json:
    """A copy of all that decides the sound. Keys that the specification lacks get defaults."""
    an_object(snapshot, place)
    version = optional(snapshot, "version", FORMAT_VERSION)
    if type(version) not in (int, float) or version != FORMAT_VERSION:
        raise refusal(f"{place}.version", f"is {shown(version)}, and this engine reads version 2")

    def count(key: str, default: int | None, most: int = LARGEST_COUNT) -> int | None:
        value = optional(snapshot, key, default)
        return None if value is None else a_whole_number(value, f"{place}.{key}", 0, most)

    golem_id = optional(snapshot, "golem_id", "")
    if type(golem_id) is int:
        golem_id = str(count("golem_id", 0))
    golem_id = a_text(golem_id, f"{place}.golem_id", 128)
    held = a_list(optional(snapshot, "held_gates", []), f"{place}.held_gates", len(EVENT_GATES))
    state = _state(required(snapshot, "cortical_state", place), f"{place}.cortical_state")
    vitality = optional(snapshot, "vitality", composite_vitality(state))
    return {
        "version": FORMAT_VERSION,
        "golem_id": golem_id,
        "generation": count("generation", 0),
        "captured_at_tick": count("captured_at_tick", 0),
        "occasion": a_text(optional(snapshot, "occasion", "pressed"), f"{place}.occasion", 32),
        "age_seconds": count("age_seconds", NEWBORN_SECONDS),
        "seed": count("seed", derive(0, golem_id), U32),
        "register": count("register", None, U32),
        "rack": check_rack(required(snapshot, "rack", place), f"{place}.rack"),
        "cortical_state": state,
        "vitality": a_number(vitality, f"{place}.vitality", 0, 1),
        "recent_events": _events(optional(snapshot, "recent_events", []), f"{place}.recent_events"),
        "held_gates": [one_of(gate, f"{place}.held_gates", EVENT_GATES, "gate") for gate in held],
    }


def _state(state: Any, place: str) -> Json:
    an_object(state, place)
    checked: Json = {}
    for name, (low, high, whole) in FIELDS.items():
        value = required(state, name, place)
        if value is None and name == "aggregate_accuracy":  # a newborn has predicted nothing
            value = UNDEFINED_ACCURACY
        checked[name] = (a_whole_number if whole else a_number)(value, f"{place}.{name}", low, high)
    dreaming = required(state, "creative_mode", place)
    if type(dreaming) not in (bool, int, float) or dreaming not in (0, 1):
        raise refusal(f"{place}.creative_mode", f"expected true or false, not {shown(dreaming)}")
    at = f"{place}.category_accuracies"
    accuracies = a_list(required(state, "category_accuracies", place), at, CATEGORIES, CATEGORIES)
    return checked | {
        "creative_mode": bool(dreaming),
        "category_accuracies": [
            a_number(UNDEFINED_ACCURACY if value is None else value, f"{at}[{index}]", 0, 1)
            for index, value in enumerate(accuracies)
        ],
    }


def _events(events: Any, place: str) -> list[Json]:
    """Events that make no sound, being of another type or outside the loop, are dropped."""
    checked = []
    for index, entry in enumerate(a_list(events, place, MOST_EVENTS)):
        at = f"{place}[{index}]"
        seconds = required(an_object(entry, at), "relative_time_seconds", at)
        a_number(seconds, f"{at}.relative_time_seconds", -86_400, 86_400)
        event = required(entry, "event", at)
        kind = event.get("type") if isinstance(event, dict) else event
        if isinstance(kind, str) and kind in CUES and abs(seconds) <= LOOP_SECONDS:
            # The payload's fields may also lie flat beside the type, as they do on the wire.
            fields = optional(event, "payload", event) if isinstance(event, dict) else {}
            payload = _payload(kind, fields, f"{at}.event.payload")
            checked.append(
                {"relative_time_seconds": seconds, "event": {"type": kind, "payload": payload}}
            )
    return checked


def _payload(kind: str, fields: Any, place: str) -> Json:
    an_object(fields, place)
    payload: Json = {}
    for reading in CUES[kind].readings:
        value = fields.get(reading.field)
        if isinstance(value, str):
            value = NAMED_VALUES.get(value[:16].lower(), value)
        if isinstance(value, bool):
            payload[reading.field] = value
        elif value is not None:
            payload[reading.field] = a_number(value, f"{place}.{reading.field}", -1e15, 1e15)
    return payload
