"""The eight racks that ship with the engine."""

from collections.abc import Callable

from bardo_synth.checks import one_of
from bardo_synth.presets.ambient import ambient_default
from bardo_synth.presets.restless import anxious_volatile, thriving_market
from bardo_synth.presets.still import deep_dream, granular_texture, minimal_drone
from bardo_synth.presets.thresholds import emergence, terminal_requiem
from bardo_synth.rack import check_rack
from bardo_synth.score.state import Json

__all__ = ["PRESET_NAMES", "emergence", "preset"]

_PRESETS: dict[str, Callable[[], Json]] = {
    "ambient_default": ambient_default,
    "minimal_drone": minimal_drone,
    "granular_texture": granular_texture,
    "thriving_market": thriving_market,
    "anxious_volatile": anxious_volatile,
    "deep_dream": deep_dream,
    "terminal_requiem": terminal_requiem,
    "emergence": emergence,
}
PRESET_NAMES = tuple(_PRESETS)


def preset(name: str) -> Json:
    """A fresh copy, for the caller to change."""
    return check_rack(_PRESETS[one_of(name, "preset", PRESET_NAMES, "name")]())
