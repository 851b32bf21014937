"""Everything that a rack may hold, as JSON for an editor."""

from bardo_synth import rack
from bardo_synth.modules import MODULE_TYPES
from bardo_synth.modules.base import CV, Control, Module
from bardo_synth.presets import PRESET_NAMES
from bardo_synth.score.conductor import CV_NAMES, GATE_NAMES
from bardo_synth.score.mapping import DEFAULT_CV_MAP
from bardo_synth.score.state import SOURCE_NAMES, Json


def catalogue() -> Json:
    return {
        "modules": {name: _module(kind) for name, kind in MODULE_TYPES.items()},
        "cvs": list(CV_NAMES),
        "gates": list(GATE_NAMES),
        "outputs": ["left", "right"],
        "legal_cables": {sends: list(takes) for sends, takes in rack.LEGAL_CABLES.items()},
        "sources": list(SOURCE_NAMES),
        "default_cv_map": [row | {"range": list(row["range"])} for row in DEFAULT_CV_MAP],
        "sliders": list(rack.SLIDERS),
        "tags": list(rack.TAGS),
        "presets": list(PRESET_NAMES),
        "limits": {
            "modules": rack.MOST_MODULES,
            "cables": rack.MOST_CABLES,
            "cv_map": rack.MOST_CV_ROWS,
        },
    }


def _module(kind: type[Module]) -> Json:
    jacks = {name: CV for name, control in kind.CONTROLS.items() if control.is_input}
    return {
        "description": kind.__doc__ or "",
        "most": kind.MOST,
        "inputs": kind.INPUTS | jacks,
        "outputs": dict(kind.OUTPUTS),
        "params": {name: _param(control) for name, control in kind.CONTROLS.items()},
    }


def _param(control: Control) -> Json:
    return {
        "default": control.default,
        "min": control.low,
        "max": control.high,
        "unit": control.unit,
        "whole": control.whole,
        "choices": list(control.choices),
    }
