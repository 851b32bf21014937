"""Modules that move other modules' controls."""

from math import ceil, floor
from typing import ClassVar

import numpy as np

from bardo_synth.dsp.chance import MASK, scramble
from bardo_synth.dsp.exact import SINE, SINE_SIZE, exp2, quick_sine
from bardo_synth.dsp.filters import OnePole
from bardo_synth.dsp.signals import (
    BLOCK,
    BLOCK_SECONDS,
    COUNT,
    RATE,
    STEP,
    STEP_ENDS,
    Array,
    Signal,
    as_samples,
    is_silent,
    rises,
    scale,
    staircase,
    value_at,
)
from bardo_synth.modules.base import CV, GATE, Control, Module, Outputs, choice, jack

SAMPLES = COUNT.astype(np.float32)
REST, ATTACK, DECAY, SUSTAIN, RELEASE = range(5)


class StagesEnvelope(Module):
    """Rises and falls on a trigger; holds at its sustain level while its gate is high."""

    INPUTS: ClassVar = {"gate": GATE, "trigger": GATE}
    CONTROLS: ClassVar = {
        "attack": Control(0.08, 0.001, 5.0, "s"),
        "decay": Control(4.0, 0.01, 30.0, "s"),
        "sustain": Control(0.4),
        "shape": Control(-0.3, -1.0, 1.0),
        "response": Control(0.0),
    }
    OUTPUTS: ClassVar = {"out": CV}

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.stage = REST
        self.held = False
        self.level = self.origin = self.progress = 0.0
        self.lag = OnePole(100.0)

    def process(self) -> Outputs:
        gate, trigger = self.ports["gate"], self.ports["trigger"]
        if not gate and not trigger and self.stage in (REST, SUSTAIN):
            self.level = self.knob("sustain") if self.stage == SUSTAIN else 0.0
            return (self._lagged(self.level),)
        out = np.empty(BLOCK, np.float32)
        cues = [(sample, rising, True) for sample, rising in gate]
        cues += [(sample, True, False) for sample in rises(trigger)]
        done = 0
        for sample, rising, from_gate in sorted(cues):
            self._fill(out[done:sample])
            done = sample
            self.held = rising if from_gate else self.held
            if rising or self.stage != ATTACK:  # the briefest gate still gets its whole attack
                self._enter(ATTACK if rising else RELEASE)
        self._fill(out[done:])
        return (self._lagged(out),)

    def _enter(self, stage: int) -> None:
        self.stage, self.origin, self.progress = stage, self.level, 0.0

    def _fill(self, out: Array) -> None:
        while len(out):
            if self.stage in (REST, SUSTAIN):
                out[:] = self.level
                return
            length = self.knob("attack" if self.stage == ATTACK else "decay") * RATE
            left = max(1, ceil((1.0 - self.progress) * length))
            count = min(left, len(out))
            out[:count] = self._curve(np.minimum(SAMPLES[:count] / length + self.progress, 1.0))
            self.level, self.progress = float(out[count - 1]), self.progress + count / length
            out = out[count:]
            if count == left:
                after_attack = DECAY if self.held else RELEASE
                self._enter({ATTACK: after_attack, DECAY: SUSTAIN, RELEASE: REST}[self.stage])

    def _curve(self, progress: Array) -> Array:
        rising = self.stage == ATTACK
        bend = exp2(self.knob("shape") * (-2.0 if rising else 2.0))
        left = 1.0 - progress
        left /= left + progress * bend
        target = 1.0 if rising else self.knob("sustain") if self.stage == DECAY else 0.0
        curve: Array = (left if rising else left * left) * (self.origin - target) + target
        return curve

    def _lagged(self, signal: Signal) -> Signal:
        response = self.knob("response")
        if not response or (isinstance(signal, float) and abs(self.lag.state[0] - signal) < 1e-5):
            self.lag.state = [value_at(signal)]
            return signal
        corner_hz = 100.0 * exp2(-9.0 * response)
        if corner_hz != self.lag.corner_hz:
            self.lag.tune(corner_hz)
        return self.lag(as_samples(signal))


class LFO(Module):
    """Slow modulation, down to one cycle a day."""

    INPUTS: ClassVar = {"sync": GATE}
    CONTROLS: ClassVar = {
        "rate": jack(0.0, -1.0, 1.0, unit="× 10 Hz"),
        "depth": jack(1.0),
        "frequency": Control(1.0, 0.00001, 20.0, "Hz", slider="motion", octaves=1.5),
        "shape": choice(("sine", "triangle", "saw", "square", "random step")),
    }
    OUTPUTS: ClassVar = {"out": CV}
    SLOW_HZ = 0.25  # a sine slower than this is as good as straight within a block
    GLACIAL_HZ = 0.001  # and one slower than this, as good as still

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.phase = self.dice.roll()
        self.cycles = 0

    def process(self) -> Outputs:
        hz = max(0.0, self.knob("frequency") + 10.0 * self.knob("rate"))
        syncs = rises(self.ports["sync"])
        start, end = self.phase, self.phase + hz * BLOCK_SECONDS
        wave: Signal
        depth = self.ports["depth"]
        if is_silent(depth):
            wave = 0.0
        elif hz < self.SLOW_HZ and self.knob("shape") < 0.5 and not syncs:
            wave = float(SINE[int(start * SINE_SIZE) % SINE_SIZE])
            if hz >= self.GLACIAL_HZ:
                wave = STEP_ENDS * (float(SINE[int(end * SINE_SIZE) % SINE_SIZE]) - wave) + wave
        else:
            turns = STEP_ENDS * (end - start) + start
            for sample in syncs:
                turns[sample // STEP :] -= turns[sample // STEP]
            wave, end = self._wave(turns), float(turns[-1])
        self.phase, self.cycles = end - floor(end), self.cycles + floor(end)
        return (scale(wave, depth),)

    def _wave(self, turns: Array) -> Array:
        shape = round(self.knob("shape"))
        if shape == 0:
            return quick_sine(turns)
        laps = np.floor(turns)
        if shape == 4:
            draws = [scramble((self.seed + self.cycles + int(lap)) & MASK) for lap in laps.tolist()]
            return np.array([draw / 2_147_483_648.0 - 1.0 for draw in draws])
        saw: Array = 2.0 * (turns - laps) - 1.0
        return saw if shape == 2 else 1.0 - 2.0 * (abs(saw) if shape == 1 else saw >= 0.0)


class SampleAndHold(Module):
    """Holds whatever its input was at the last trigger."""

    INPUTS: ClassVar = {"trigger": GATE}
    CONTROLS: ClassVar = {"in": jack(0.0, -128.0, 128.0, full_rate=True)}
    OUTPUTS: ClassVar = {"out": CV}

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.value = 0.0

    def process(self) -> Outputs:
        changes = [(at, value_at(self.ports["in"], at)) for at in rises(self.ports["trigger"])]
        out = staircase(self.value, changes)
        self.value = value_at(out)
        return (out,)
