from functools import lru_cache
from math import sqrt
from typing import ClassVar

import numpy as np

from bardo_synth.dsp.exact import exp2, quick_sine, smoothstep
from bardo_synth.dsp.plate import FLOOR, Plate
from bardo_synth.dsp.resampling import Transposer
from bardo_synth.dsp.signals import (
    BLOCK,
    BLOCK_SECONDS,
    RATE,
    SILENCE,
    Array,
    Glide,
    Signal,
    add,
    as_samples,
    clamp,
    is_silent,
    limit,
    rises,
    scale,
)
from bardo_synth.dsp.tape import Tape
from bardo_synth.modules.base import AUDIO, GATE, Control, Outputs, choice, jack
from bardo_synth.modules.effects import StereoEffect

MEMORY = 4 * RATE
LONGEST_GRAIN = RATE + RATE // 2
GRANULAR, STRETCH, LOOPING_DELAY, SPECTRAL = range(4)


@lru_cache(maxsize=16)
def _window(length: int, softness: int) -> Array:
    """Nearly square at a softness of 0, and a bell at 8."""
    hump = quick_sine(np.arange(length, dtype=np.float64) / (2.0 * length))
    return smoothstep(np.minimum(hump * (3.0 - softness / 4.0), 1.0)).astype(np.float32)


class CloudsGranular(StereoEffect):
    """Scatters grains of the last four seconds across the stereo field."""

    INPUTS: ClassVar = {"in_l": AUDIO, "in_r": AUDIO, "trigger": GATE, "freeze": GATE}
    CONTROLS: ClassVar = {
        "position": jack(0.5),
        "size": jack(0.5),
        "pitch": jack(0.0, -24.0, 24.0, unit="semitones"),
        "density": jack(0.4, slider="density", octaves=0.5),
        "texture": jack(0.6),
        "mode": choice(("granular", "stretch", "looping delay", "spectral")),
        "dry_wet": Control(0.4, slider="depth", octaves=0.5),
        "feedback": Control(0.0),
        "reverb": Control(0.0),
        "stereo_spread": Control(0.7),
    }

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.heard = Tape(MEMORY)
        self.transposer = Transposer()
        self.tape = Tape(MEMORY + LONGEST_GRAIN, longest_write=4 * BLOCK + 1)
        self.grains: list[tuple[Array, int, float, float]] = []  # samples, start, left, right
        self.wait = self.lag = 0.0
        self.frozen = False
        self.blocks_heard = 0
        self.echo: Signal = 0.0
        self.freeze, self.feedback, self.reverb = Glide(), Glide(), Glide()
        self.plate: Plate | None = None

    def process(self) -> Outputs:
        dry = self.dry()
        self._record(scale(add(*dry), 0.5))
        self._scatter()
        wet = self._play()
        self.echo = add(*wet) if self.knob("feedback") else 0.0
        return self._reverberate(self.crossfade(dry, wet, self.knob("dry_wet")))

    def _record(self, signal: Signal) -> None:
        for _, rising in self.ports["freeze"]:
            self.frozen = rising
        self.blocks_heard += self.blocks_heard > 0 or not is_silent(signal)
        full = self.blocks_heard * BLOCK > MEMORY  # freezing any sooner would hold silence
        freeze = self.freeze(float(self.frozen and full))
        signal = add(signal, scale(self.echo, self.feedback(0.55 * self.knob("feedback"))))
        if not is_silent(freeze):
            signal = add(scale(signal, 1.0 - freeze), scale(self.heard.read(MEMORY), freeze))
        samples = limit(as_samples(signal), -1.5, 1.5) + FLOOR
        self.heard.write(samples)
        # Transposing once, on the way in, leaves every grain a plain slice of tape.
        self.tape.write(self.transposer(samples, self.knob("pitch")))

    def _scatter(self) -> None:
        mode = round(self.knob("mode"))
        length = int(RATE * 0.047 * exp2(round(40.0 * self.knob("size")) / 8.0))
        length = min(length, LONGEST_GRAIN)
        overlap = 5.0 * self.knob("density")
        if mode != GRANULAR:
            overlap = 2.0 if mode == LOOPING_DELAY else 2.0 + 0.6 * overlap
        self.lag = (self.lag + 0.75 * BLOCK_SECONDS / 8.0) % 0.5
        starts = rises(self.ports["trigger"])[:2] if len(self.grains) < 16 else []
        a_block = overlap * BLOCK / length
        while self.wait < a_block:
            starts.append(int(self.wait / a_block * BLOCK))
            self.wait += 1.0 + (0.7 * self.dice.swing() if mode == GRANULAR else 0.0)
        self.wait -= a_block
        for start in starts:
            self._cut(start, length, mode, 1.25 / sqrt(max(overlap, 1.0)))

    def _cut(self, start: int, length: int, mode: int, gain: float) -> None:
        position, dice = self.knob("position"), self.dice
        if mode == LOOPING_DELAY:
            gain = 0.6
        elif mode == STRETCH:  # the play head falls behind, at a quarter of the speed
            position = 0.5 * position + self.lag + 0.004 * dice.roll()
        else:
            position += (0.12 if mode == GRANULAR else 0.5) * dice.swing()
        back = length + BLOCK - start + int(clamp(position) * (MEMORY - BLOCK))
        samples = self.tape.read(back, length)
        if mode == SPECTRAL and dice.roll() < 0.5:  # reversal keeps the spectrum and loses the rest
            samples = samples[::-1]
        pan = 0.5 + 0.5 * self.knob("stereo_spread") * dice.swing()
        grain = samples * _window(length, round(8.0 * self.knob("texture")))
        self.grains.append((grain, start, gain * sqrt(1.0 - pan), gain * sqrt(pan)))

    def _play(self) -> tuple[Signal, Signal]:
        if not self.grains:
            return 0.0, 0.0
        left, right = SILENCE.copy(), SILENCE.copy()
        lasting = []
        for grain, start, left_gain, right_gain in self.grains:
            part, rest = grain[: BLOCK - start], grain[BLOCK - start :]
            left[start : start + len(part)] += part * left_gain
            right[start : start + len(part)] += part * right_gain
            if len(rest):
                lasting.append((rest, 0, left_gain, right_gain))
        self.grains = lasting
        return left, right

    def _reverberate(self, mix: tuple[Signal, Signal]) -> tuple[Signal, Signal]:
        amount = self.knob("reverb")
        send = self.reverb(0.5 * amount)
        if self.plate is None:
            if not amount:
                return mix
            self.plate = Plate()
        left, right = self.plate(scale(add(*mix), send), 0.6 + 0.35 * amount, 0.8, 0.6)
        keep = 1.0 - 0.7 * send
        return add(scale(mix[0], keep), left), add(scale(mix[1], keep), right)
