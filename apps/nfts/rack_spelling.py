"""Names in a rack that someone wrote in another letter case, put as the engine has them.

This is outside the engine, which is released and reads only its own spelling.
"""

from collections.abc import Collection
from typing import Any

import bardo_synth
from bardo_synth.rack import MOST_CABLES


def respelled(rack: Any) -> Any:
    """Whatever is misshapen or unknown is left as it is, for the engine to refuse."""
    if not isinstance(rack, dict):
        return rack
    catalogue = bardo_synth.catalogue()
    _respell_keys(rack, "listener_sliders", catalogue["sliders"])
    if isinstance(rack.get("tags"), list):
        rack["tags"] = [_known(tag, catalogue["tags"]) for tag in rack["tags"]]
    sends = {"cv": list(catalogue["cvs"]), "gate": catalogue["gates"]}
    takes = {"out": catalogue["outputs"]}
    for row in _objects(rack, "cv_map"):
        _respell(row, "source", catalogue["sources"])
        if isinstance(row.get("curve"), str):
            row["curve"] = row["curve"].lower()
        if isinstance(row.get("output"), str):
            sends["cv"].append(row["output"])
    for module in _objects(rack, "modules"):
        _respell(module, "type", catalogue["modules"])
        name, kind = module.get("id"), module.get("type")
        if isinstance(name, str) and isinstance(kind, str) and kind in catalogue["modules"]:
            ports = catalogue["modules"][kind]
            sends[name], takes[name] = ports["outputs"], [*ports["inputs"], *ports["params"]]
            _respell_keys(module, "params", takes[name])
    for end, ports in (("from", sends), ("to", takes)):
        names = [f"{owner}/{port}" for owner, its in ports.items() for port in its]
        for cable in _objects(rack, "cables"):
            _respell(cable, end, names)
    return rack


def _objects(rack: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items = rack.get(key)
    # A longer list is refused anyway, and would make this slow.
    is_usable = isinstance(items, list) and len(items) <= MOST_CABLES
    return [item for item in rack[key] if isinstance(item, dict)] if is_usable else []


def _known(written: Any, names: Collection[str]) -> Any:
    if not isinstance(written, str) or written in names:
        return written
    alike = {name for name in names if name.casefold() == written.casefold()}
    return alike.pop() if len(alike) == 1 else written


def _respell(holder: dict[str, Any], key: str, names: Collection[str]) -> None:
    if key in holder:
        holder[key] = _known(holder[key], names)


def _respell_keys(holder: dict[str, Any], key: str, names: Collection[str]) -> None:
    if isinstance(written := holder.get(key), dict):
        known = {_known(name, names): value for name, value in written.items()}
        if len(known) == len(written):  # or one name is given twice, and is refused
            holder[key] = known
