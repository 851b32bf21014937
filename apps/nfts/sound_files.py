"""Reads the three kinds of JSON that hold a sound: token metadata, a snapshot or a preset."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bardo_synth
from apps.common.errors import Refusal
from apps.nfts.rack_spelling import respelled

# Five times a token's metadata, so that one still fits when indented and saved as UTF-16.
LARGEST_BYTES = 2 * 1024 * 1024


def read_sound(content: bytes) -> tuple[dict[str, Any], bool]:
    """The checked snapshot or preset in a file, and whether it is a snapshot."""
    document = _parse(content)
    with refusing_bad_sound():
        if "sonification" in document:
            return _snapshot(document["sonification"], "sonification"), True
        if "rack" in document or "cortical_state" in document:
            return _snapshot(document, "snapshot"), True
        if document.keys() & {"modules", "cables", "rack_state"}:
            return bardo_synth.check_rack(respelled(document), "preset"), False
    raise Refusal("there is no sound in it: it has no sonification, rack or modules")


def read_rack(content: bytes) -> dict[str, Any]:
    """The rack in any of the three kinds of file."""
    sound, is_snapshot = read_sound(content)
    rack: dict[str, Any] = sound["rack"] if is_snapshot else sound
    return rack


@contextmanager
def refusing_bad_sound() -> Iterator[None]:
    try:
        yield
    except bardo_synth.SoundError as error:
        raise Refusal(str(error)) from error


def _snapshot(document: Any, place: str) -> dict[str, Any]:
    """The specification's own metadata names no engine, and plays through the newest."""
    if isinstance(document, dict) and "rack" in document:
        document = document | {"rack": respelled(document["rack"])}
    snapshot = bardo_synth.check_snapshot(document, place)
    engine = document.get("engine")
    version = engine.get("version") if isinstance(engine, dict) else engine
    return snapshot | {"engine": {"version": version or bardo_synth.ENGINE_VERSION}}


def _parse(content: bytes) -> dict[str, Any]:
    if len(content) > LARGEST_BYTES:
        raise Refusal(f"it is larger than {LARGEST_BYTES >> 20} MB, the most a sound file may be")
    if not content.strip():
        raise Refusal("it is empty")
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"it is not JSON: {error.msg} ({place})") from None
    except UnicodeDecodeError:
        raise Refusal("it is not JSON text; save it as UTF-8") from None
    except RecursionError:
        raise Refusal("it is nested too deeply") from None
    except ValueError:
        raise Refusal("it holds a number with too many digits") from None
    if not isinstance(document, dict):
        raise Refusal("it must hold one JSON object")
    return document
