"""The three kinds of input, each of which sums the cables that end on it."""

from typing import Any

from bardo_synth.dsp.exact import exp2
from bardo_synth.dsp.signals import (
    BLOCK,
    RAMP,
    Array,
    Edge,
    Gate,
    Glide,
    Signal,
    add,
    as_control,
    as_samples,
    clamp,
    limit,
    scale,
    staircase,
    value_at,
)
from bardo_synth.modules.base import AUDIO, GATE, Control
from bardo_synth.score.conductor import Smoother

MOST_EDGES = 16  # in one block, so that merged gates cannot multiply without bound
KNOB_ALPHA = 0.25


class Wire:
    def __init__(self, source: str, gain: float, carries: str, from_state: bool) -> None:
        self.source, self.gain = source, gain
        self.from_audio, self.from_gate = carries == AUDIO, carries == GATE
        self.from_state = from_state
        self.heard_gain = gain
        self.level = 0.0  # where a gate stood at the end of the last block
        self.glide = Glide()


class Input:
    def __init__(self) -> None:
        self.wires: list[Wire] = []
        self.settled = False  # true once only an edit or a new state can change what it reads

    def connect(self, wires: list[Wire], knob: float | None, playing: bool) -> None:
        before = {wire.source: wire for wire in self.wires}
        for wire in wires:
            if old := before.get(wire.source):
                wire.heard_gain, wire.glide = old.heard_gain, old.glide
                wire.level = old.level
            elif playing:
                wire.heard_gain = 0.0
        self.wires, self.settled = wires, False

    def read(self, values: dict[str, Any]) -> Signal | Gate:
        raise NotImplementedError


class AudioInput(Input):
    def read(self, values: dict[str, Any]) -> Signal:
        mix: Array | None = None
        for wire in self.wires:
            signal = values[wire.source]
            if not wire.from_audio:
                signal = self._from_cv(wire, signal)
            if wire.heard_gain != wire.gain:
                signal = signal * (RAMP * (wire.gain - wire.heard_gain) + wire.heard_gain)
                wire.heard_gain = wire.gain
            elif wire.gain != 1.0:
                signal = signal * wire.gain
            if isinstance(signal, float):
                if not signal:
                    continue
                signal = as_samples(signal)
            mix = signal if mix is None else mix + signal
        self.settled = not self.wires
        return 0.0 if mix is None else mix

    @staticmethod
    def _from_cv(wire: Wire, signal: Signal) -> Signal:
        return wire.glide(clamp(signal, -128.0, 128.0) if isinstance(signal, float) else signal)


class GateInput(Input):
    def __init__(self) -> None:
        super().__init__()
        self.pending: list[Edge] = []
        self.held = False

    def connect(self, wires: list[Wire], knob: float | None, playing: bool) -> None:
        """Pulling a cable lets its gate fall, and plugging in a high gate is a rising edge."""
        wires = [wire for wire in wires if wire.gain]
        held = bool(knob) and not wires
        before, after = ({wire.source for wire in group} for group in (self.wires, wires))
        if before != after or held != self.held:
            self.pending = [(0, held or any(wire.level for wire in wires))]
        self.held = held
        super().connect(wires, knob, playing)

    def read(self, values: dict[str, Any]) -> Gate:
        edges: Gate = self.pending
        self.settled = not self.wires and not edges
        if edges:
            self.pending = []
        for wire in self.wires:
            if arriving := values[wire.source]:
                edges = sorted((*edges, *arriving), key=_sample) if edges else arriving
        return edges if len(edges) <= MOST_EDGES else [*edges[: MOST_EDGES - 1], edges[-1]]


def _sample(edge: Edge) -> int:
    return edge[0]


class ControlInput(Input):
    """The knob plus its cables, moved by a listener's slider, and kept within range."""

    def __init__(self, control: Control) -> None:
        super().__init__()
        self.control = control
        self.low, self.high = control.low, control.ceiling or control.high
        self.knob = Smoother(control.default)
        self.factor, self.offset = 1.0, 0.0
        self.can_settle = self.edited = False
        self.last: Signal = 0.0

    def connect(self, wires: list[Wire], knob: float | None, playing: bool) -> None:
        super().connect(wires, knob, playing)
        control = self.control
        self.can_settle = all(wire.from_state for wire in wires)
        self.edited = playing and control.full_rate
        if knob is None:
            knob = 0.0 if wires and control.is_input else control.default
        glides = playing and not control.whole and not control.full_rate and control.unit != "MIDI"
        self.knob.aim(float(knob), KNOB_ALPHA if glides else 1.0)

    def lean(self, sliders: dict[str, float]) -> None:
        control = self.control
        lean = (sliders[control.slider] - 5.0) / 5.0 if control.slider else 0.0
        self.factor, self.offset = exp2(lean * control.octaves), lean * control.shift

    def read(self, values: dict[str, Any]) -> Signal:
        knob = self.knob
        total = knob.value if knob.value == knob.target else knob.advance()
        for wire in self.wires:
            signal = values[wire.source]
            if type(signal) is float and type(total) is float:
                total += signal * wire.gain
            else:
                total = add(total, scale(self._as_signal(wire, signal), wire.gain))
        if self.offset or self.factor != 1.0:
            total = add(scale(total, self.factor), self.offset)
        if isinstance(total, float):
            total = self.low if total < self.low else self.high if total > self.high else total
        else:
            total = self._limited(total)
        self.settled = self.can_settle and isinstance(total, float)
        self.last, self.edited = total, False
        return total

    def _limited(self, total: Array) -> Array:
        if self.edited and len(total) == BLOCK:  # no module smooths audio, so bridge the jump here
            total = total + (1.0 - RAMP) * (value_at(self.last) - float(total[0]))
        return limit(total, self.low, self.high)

    def _as_signal(self, wire: Wire, signal: Any) -> Signal:
        if not wire.from_gate:
            level: Signal = signal
            return level if self.control.full_rate else as_control(level)
        before = wire.level
        if signal:
            wire.level = float(signal[-1][1])
        return staircase(before, [(sample, float(high)) for sample, high in signal])
