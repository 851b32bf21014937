"""The preset format: checking a rack, and putting its modules in the order that they run."""

from typing import Any

from bardo_synth.checks import (
    a_list,
    a_name,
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
from bardo_synth.modules import MODULE_TYPES
from bardo_synth.modules.base import AUDIO, CV, GATE, Module
from bardo_synth.score.conductor import CV_NAMES, GATE_NAMES
from bardo_synth.score.mapping import STEEPEST, parse_curve
from bardo_synth.score.state import SOURCE_NAMES, U32, Json

FORMAT_VERSION = 2
MOST_MODULES, MOST_CABLES, MOST_CV_ROWS = 64, 256, 64
RESERVED_IDS = ("cv", "gate", "out")
SLIDERS = ("brightness", "density", "motion", "depth", "warmth")
TAGS = (
    *("ambient", "drone", "melodic", "percussive", "bright", "dark", "dream"),
    *("terminal", "sparse", "dense", "warm", "cold", "rhythmic", "still"),
)
LEGAL_CABLES = {AUDIO: (AUDIO, CV), CV: (CV, AUDIO), GATE: (GATE, CV)}
KEYS = (
    *("name", "description", "version", "tags", "context", "modules", "cables", "cv_map"),
    *("listener_sliders", "master_level"),
)


def check_rack(rack: Any, place: str = "rack") -> Json:
    """A copy of `rack` with its optional parts filled in. Raises SoundError if it cannot play."""
    if "rack_state" in an_object(rack, place):
        raise refusal(f"{place}.rack_state", "this layout gives no module types, so it cannot play")
    version = optional(rack, "version", FORMAT_VERSION)
    if type(version) not in (int, float) or version != FORMAT_VERSION:
        raise refusal(f"{place}.version", f"is {shown(version)}, and this engine reads version 2")
    an_object(rack, place, KEYS)
    modules = _modules(required(rack, "modules", place), f"{place}.modules")
    cv_map = _cv_map(optional(rack, "cv_map", []), f"{place}.cv_map")
    cables = _cables(required(rack, "cables", place), f"{place}.cables", modules, cv_map)
    running_order(modules, cables, f"{place}.cables")
    tags = a_list(optional(rack, "tags", []), f"{place}.tags", 5)
    at = f"{place}.listener_sliders"
    sliders = an_object(optional(rack, "listener_sliders", {}), at, SLIDERS)
    checked = {
        "name": a_text(required(rack, "name", place), f"{place}.name", 32, 1),
        "description": a_text(optional(rack, "description", ""), f"{place}.description", 1000),
        "version": FORMAT_VERSION,
        "tags": [one_of(tag, f"{place}.tags", TAGS, "tag") for tag in tags],
        "modules": modules,
        "cables": cables,
        "cv_map": cv_map,
        "listener_sliders": {
            name: a_number(sliders.get(name, 5), f"{at}.{name}", 0, 10) for name in SLIDERS
        },
        "master_level": a_number(
            optional(rack, "master_level", 0.7), f"{place}.master_level", 0, 1
        ),
    }
    if rack.get("context") is not None:
        checked["context"] = _context(rack["context"], f"{place}.context")
    return checked


def _context(context: Any, place: str) -> Json:
    """The state in which a preset was saved. It is kept, and has no effect on the sound."""
    keys = ("phase", "primary_emotion", "composite_vitality", "regime", "cortical_vector")
    checked: Json = {}
    for key, value in an_object(context, place, keys).items():
        at = f"{place}.{key}"
        if key == "cortical_vector":
            checked[key] = [a_number(x, at, -1e12, 1e12) for x in a_list(value, at, 64)]
        else:
            checked[key] = a_text(value, at, 32) if key in keys[:2] else a_number(value, at, 0, 255)
    return checked


def _modules(modules: Any, place: str) -> list[Json]:
    checked: list[Json] = []
    for index, module in enumerate(a_list(modules, place, MOST_MODULES)):
        at = f"{place}[{index}]"
        new = _module(module, at, index)
        if new["id"] in RESERVED_IDS or any(old["id"] == new["id"] for old in checked):
            raise refusal(f"{at}.id", f"{shown(new['id'])} is already taken")
        most = MODULE_TYPES[new["type"]].MOST
        if [old["type"] for old in checked].count(new["type"]) >= most:
            raise refusal(at, f"a rack may hold at most {most} of {new['type']}")
        checked.append(new)
    return checked


def _module(module: Any, place: str, index: int) -> Json:
    an_object(module, place, ("id", "type", "position", "params", "state"))
    name = a_name(required(module, "id", place), f"{place}.id")
    kind = one_of(required(module, "type", place), f"{place}.type", MODULE_TYPES, "module type")
    position = optional(module, "position", [index % 6, index // 6])
    at = f"{place}.position"
    params = an_object(optional(module, "params", {}), f"{place}.params")
    checked = {
        "id": name,
        "type": kind,
        "position": [a_whole_number(x, at, -9999, 9999) for x in a_list(position, at, 2, 2)],
        "params": {
            key: _param(MODULE_TYPES[kind], key, value, f"{place}.params")
            for key, value in params.items()
        },
    }
    state = an_object(optional(module, "state", {}), f"{place}.state")
    if kind == "TuringMachine" and "register" in state:
        register = a_whole_number(state["register"], f"{place}.state.register", 0, U32)
        checked["state"] = {"register": register}
    return checked


def _param(kind: type[Module], name: Any, value: Any, place: str) -> float:
    gates = [port for port, carries in kind.INPUTS.items() if carries == GATE]
    one_of(name, place, [*kind.CONTROLS, *gates], f"{kind.__name__} parameter")
    at = f"{place}.{name}"
    if name in gates:
        return a_whole_number(value, at, 0, 1)
    control = kind.CONTROLS[name]
    if name == "engine" and type(value) in (int, float) and value > control.high:
        which = " is a user slot, and" if value in range(19, 24) else ""
        raise refusal(at, f"engine {shown(value)}{which} is not built in; use 0 to 18")
    if name == "root":  # a MIDI note names its pitch class
        return a_whole_number(value, at, 0, 127) % 12
    return (a_whole_number if control.whole else a_number)(value, at, control.low, control.high)


def _cv_map(rows: Any, place: str) -> list[Json]:
    checked: list[Json] = []
    for index, row in enumerate(a_list(rows, place, MOST_CV_ROWS)):
        at = f"{place}[{index}]"
        an_object(row, at, ("source", "output", "range", "curve", "alpha"))
        output = a_name(required(row, "output", at), f"{at}.output")
        if any(old["output"] == output for old in checked):
            raise refusal(f"{at}.output", f"{shown(output)} is already mapped")
        curve = a_text(optional(row, "curve", "linear"), f"{at}.curve", 32)
        if parse_curve(curve) is None:
            wanted = f"linear, exp(k) or log(k), with k from 0.01 to {STEEPEST:g}"
            raise refusal(f"{at}.curve", f"expected {wanted}, not {shown(curve)}")
        ends = a_list(required(row, "range", at), f"{at}.range", 2, 2)
        checked.append(
            {
                "source": one_of(
                    required(row, "source", at), f"{at}.source", SOURCE_NAMES, "signal"
                ),
                "output": output,
                "range": [a_number(end, f"{at}.range", -20_000, 20_000) for end in ends],
                "curve": curve,
                "alpha": a_number(optional(row, "alpha", 0.05), f"{at}.alpha", 0, 1),
            }
        )
    return checked


def input_kinds(kind: type[Module]) -> dict[str, str]:
    return kind.INPUTS | dict.fromkeys(kind.CONTROLS, CV)


def _cables(cables: Any, place: str, modules: list[Json], cv_map: list[Json]) -> list[Json]:
    kinds = {module["id"]: MODULE_TYPES[module["type"]] for module in modules}
    outputs = {name: kind.OUTPUTS for name, kind in kinds.items()} | {
        "cv": dict.fromkeys((*CV_NAMES, *(row["output"] for row in cv_map)), CV),
        "gate": dict.fromkeys(GATE_NAMES, GATE),
    }
    inputs = {name: input_kinds(kind) for name, kind in kinds.items()}
    inputs["out"] = {"left": AUDIO, "right": AUDIO}
    checked: dict[tuple[str, str], Json] = {}
    for index, cable in enumerate(a_list(cables, place, MOST_CABLES)):
        at = f"{place}[{index}]"
        an_object(cable, at, ("from", "to", "attenuation"))
        sends = _port(required(cable, "from", at), f"{at}.from", outputs, "output")
        takes = _port(required(cable, "to", at), f"{at}.to", inputs, "input")
        start, end = cable["from"], cable["to"]
        if takes not in LEGAL_CABLES[sends]:
            raise refusal(at, f"{start} sends {sends}, and {end} takes {takes}")
        if (start, end) in checked:
            raise refusal(at, f"{start} is already patched to {end}")
        gain = a_number(optional(cable, "attenuation", 1), f"{at}.attenuation", 0, 1)
        checked[start, end] = {"from": start, "to": end, "attenuation": gain}
    return list(checked.values())


def _port(value: Any, place: str, ports: dict[str, dict[str, str]], what: str) -> str:
    """What the named port carries."""
    module, slash, port = a_text(value, place, 80).partition("/")
    if not slash:
        raise refusal(place, f"expected module/port, not {shown(value)}")
    if module not in ports:
        raise refusal(place, f"no module {shown(module)} has an {what}")
    return ports[module][one_of(port, place, ports[module], f"{module} {what}")]


def running_order(modules: list[Json], cables: list[Json], place: str = "cables") -> list[str]:
    """Every module after those that feed it, and otherwise by id."""
    feeders: dict[str, set[str]] = {module["id"]: set() for module in modules}
    for cable in cables:
        start, end = cable["from"].partition("/")[0], cable["to"].partition("/")[0]
        if start in feeders and end in feeders:
            feeders[end].add(start)
    order = []
    while feeders:
        ready = [name for name, waiting in feeders.items() if not waiting]
        if not ready:
            raise refusal(place, f"{_cycle(feeders)} is a cycle; feedback belongs inside effects")
        order.append(min(ready))
        del feeders[order[-1]]
        for waiting in feeders.values():
            waiting.discard(order[-1])
    return order


def _cycle(feeders: dict[str, set[str]]) -> str:
    path = [min(feeders)]
    while path.count(path[-1]) < 2:
        path.append(min(feeders[path[-1]]))
    return " → ".join(reversed(path[path.index(path[-1]) :]))
