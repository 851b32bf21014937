"""A rack that is running: its modules, the wiring between them, and edits made while it plays."""

from typing import Any, ClassVar

from bardo_synth.dsp.chance import derive
from bardo_synth.dsp.signals import Signal, value_at
from bardo_synth.modules import MODULE_TYPES
from bardo_synth.modules.base import AUDIO, CV, GATE, Module
from bardo_synth.modules.melody import TuringMachine
from bardo_synth.rack import running_order
from bardo_synth.score.conductor import Conductor, Smoother
from bardo_synth.score.state import Json
from bardo_synth.wiring import AudioInput, ControlInput, GateInput, Input, Wire

MASTER_CVS = ("cv/master_level", "cv/presence", "cv/width")


class Outlet(Module):
    """Where a rack's cables end."""

    INPUTS: ClassVar = {"left": AUDIO, "right": AUDIO}

    def process(self) -> tuple[()]:
        return ()


class Unit:
    """A module with its inputs, and the names under which its outputs are found."""

    def __init__(self, name: str, module: Module) -> None:
        self.module = module
        self.outputs = [f"{name}/{port}" for port in module.OUTPUTS]
        self.inputs: dict[str, Input] = {
            port: GateInput() if kind == GATE else AudioInput()
            for port, kind in module.INPUTS.items()
        }
        self.inputs |= {port: ControlInput(control) for port, control in module.CONTROLS.items()}
        self.live: list[tuple[str, Input]] = []

    def run(self, values: dict[str, Any]) -> None:
        ports, settled = self.module.ports, False
        for port, reader in self.live:
            ports[port] = reader.read(values)
            settled = settled or reader.settled
        if settled:
            self.live = [(port, reader) for port, reader in self.live if not reader.settled]
        values.update(zip(self.outputs, self.module.process()))  # noqa: B905

    def wake(self) -> None:
        self.live = list(self.inputs.items())


class Patch:
    def __init__(self, snapshot: Json) -> None:
        self.seed = snapshot["seed"]
        self.conductor = Conductor(snapshot)
        self.units: dict[str, Unit] = {}
        self.outlet = Unit("out", Outlet(0))
        self.values: dict[str, Any] = {}
        self.level = Smoother(float(snapshot["rack"]["master_level"]))
        self.outdated = False
        self.wanted = snapshot
        self._rewire(playing=False)

    def follow(self, snapshot: Json) -> None:
        self.conductor.follow(snapshot)
        self.outdated = self.outdated or _design(snapshot["rack"]) != _design(self.wanted["rack"])
        self.wanted = snapshot
        self._load_registers()

    def process(self) -> tuple[Signal, Signal, float, float]:
        """Left, right, gain and stereo width."""
        if self.outdated:
            self._edit()
        values = self.values
        if self.conductor.advance(values):
            for unit in self.running:
                unit.wake()
        for unit in self.running:
            unit.run(values)
        ports = self.outlet.module.ports
        gain = value_at(self.level.advance()) * value_at(values["cv/master_level"])
        gain *= value_at(values["cv/presence"])
        return ports["left"], ports["right"], gain, value_at(values["cv/width"])

    def _edit(self) -> None:
        """Old audio cables fade out in one block and new ones fade in during the next.

        Were both in the rack at once, they might close a cycle.
        """
        if not self._unplug():
            self._rewire(playing=True)

    def _unplug(self) -> bool:
        """Turn down the audio cables that are to go. Returns whether there were any."""
        rack = self.wanted["rack"]
        kinds = {module["id"]: MODULE_TYPES[module["type"]] for module in rack["modules"]}
        gone = {
            name for name, unit in self.units.items() if kinds.get(name) is not type(unit.module)
        }
        staying = {(cable["from"], cable["to"]) for cable in rack["cables"]}
        leaving = [
            wire
            for name, unit in (*self.units.items(), ("out", self.outlet))
            for port, reader in unit.inputs.items()
            if isinstance(reader, AudioInput)
            for wire in reader.wires
            if (wire.source, f"{name}/{port}") not in staying or wire.source.split("/")[0] in gone
            if wire.gain
        ]
        for wire in leaving:
            wire.gain = 0.0
        return bool(leaving)

    def _rewire(self, *, playing: bool) -> None:
        rack, self.outdated = self.wanted["rack"], False
        running = [*self.units.values(), self.outlet] if playing else []
        self.units = {module["id"]: self._unit(module) for module in rack["modules"]}
        units = self.units | {"out": self.outlet}
        arriving: dict[str, list[Json]] = {}
        for unit in units.values():
            unit.module.patched = set()
        for cable in rack["cables"]:
            arriving.setdefault(cable["to"], []).append(cable)
            for end in (cable["from"], cable["to"]):
                name, _, port = end.partition("/")
                if name in units:
                    units[name].module.patched.add(port)
        params = {module["id"]: module["params"] for module in rack["modules"]}
        for name, unit in units.items():
            for port, reader in unit.inputs.items():
                wires = [self._wire(cable) for cable in arriving.get(f"{name}/{port}", ())]
                reader.connect(wires, params.get(name, {}).get(port), unit in running)
                if isinstance(reader, ControlInput):
                    reader.lean(rack["listener_sliders"])
            unit.wake()
        self.running = [units[name] for name in (*_audible(rack), "out")]
        self.level.aim(float(rack["master_level"]), 0.2)
        self.values = {}
        self.conductor.feed([*MASTER_CVS, *(cable["from"] for cable in rack["cables"])])
        self._load_registers()

    def _unit(self, module: Json) -> Unit:
        name, kind = module["id"], MODULE_TYPES[module["type"]]
        if name in self.units and type(self.units[name].module) is kind:
            return self.units[name]
        return Unit(name, kind(derive(self.seed, name)))

    def _wire(self, cable: Json) -> Wire:
        name, _, port = cable["from"].partition("/")
        carries = {"cv": CV, "gate": GATE}.get(name) or self.units[name].module.OUTPUTS[port]
        from_state = name == "cv" and port in self.conductor.smoothers
        wire = Wire(cable["from"], float(cable["attenuation"]), carries, from_state)
        wire.level = float(name == "gate" and port in self.conductor.high)
        return wire

    def _load_registers(self) -> None:
        """The first Turing machine plays the Golem's register. Others play variations of it."""
        register, first = self.wanted["register"], True
        for module in self.wanted["rack"]["modules"]:
            unit = self.units.get(module["id"])
            if unit is None or not isinstance(unit.module, TuringMachine):
                continue
            if register is not None:
                unit.module.load(register if first else register ^ unit.module.seed)
            elif "state" in module:
                unit.module.load(module["state"]["register"])
            first = False


def _design(rack: Json) -> list[Any]:
    """All of a rack that decides its wiring and knobs. Its register changes with every tick."""
    modules = [(module["id"], module["type"], module["params"]) for module in rack["modules"]]
    return [
        modules,
        *(rack[key] for key in ("cables", "cv_map", "listener_sliders", "master_level")),
    ]


def _audible(rack: Json) -> list[str]:
    """The running order, less the modules that no chain of cables joins to the output."""
    order = running_order(rack["modules"], rack["cables"])
    links = [(c["from"].partition("/")[0], c["to"].partition("/")[0]) for c in rack["cables"]]
    needed = {"out"}
    for name in ("out", *reversed(order)):
        if name in needed:
            needed.update(start for start, end in links if end == name)
    return [name for name in order if name in needed]
