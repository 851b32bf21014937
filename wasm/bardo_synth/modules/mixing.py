"""Gain, sums and noise."""

from typing import ClassVar

import numpy as np

from bardo_synth.dsp.signals import (
    BLOCK,
    BLOCK_SECONDS,
    HEADROOM,
    Array,
    Glide,
    Signal,
    add,
    clamp,
    is_silent,
    limit,
    scale,
)
from bardo_synth.modules.base import AUDIO, Control, Module, Outputs, choice, jack


class VCA(Module):
    """Multiplies a signal by a gain."""

    INPUTS: ClassVar = {"in": AUDIO}
    CONTROLS: ClassVar = {"cv": jack(1.0, full_rate=True)}
    OUTPUTS: ClassVar = {"out": AUDIO}

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.gain = Glide()

    def process(self) -> Outputs:
        return (scale(self.ports["in"], self.gain(self.ports["cv"])),)


class Mixer(Module):
    """Adds four signals."""

    INPUTS: ClassVar = {f"in_{channel}": AUDIO for channel in range(1, 5)}
    CONTROLS: ClassVar = {f"level_{channel}": Control(1.0) for channel in range(1, 5)}
    OUTPUTS: ClassVar = {"out": AUDIO}

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.channels = [(f"in_{n}", f"level_{n}", Glide()) for n in range(1, 5)]

    def process(self) -> Outputs:
        mix: Signal = 0.0
        for source, level, glide in self.channels:
            mix = add(mix, scale(self.ports[source], glide(self.ports[level])))
        return (clamp(mix, -HEADROOM, HEADROOM) if isinstance(mix, float) else limit(mix),)


class NoiseSource(Module):
    """Hiss or crackle."""

    CONTROLS: ClassVar = {
        "density": jack(0.5, slider="density", octaves=0.5),
        "level": jack(1.0, full_rate=True),
        "mode": choice(("white", "pink", "dust")),
    }
    OUTPUTS: ClassVar = {"out": AUDIO}
    MOST_CLICKS_A_SECOND = 480.0
    CLICK = np.array([0.15, 0.55, 1.0, 0.7, -0.2, -0.8, -0.8, -0.45, -0.15], np.float32)

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.level = Glide()

    def process(self) -> Outputs:
        level = self.level(self.ports["level"])
        if is_silent(level):
            return (0.0,)
        make = (self._white, self._pink, self._dust)[round(self.knob("mode"))]
        return (scale(make(), level),)

    def _white(self) -> Array:
        return self.dice.noise() * 0.5

    def _pink(self) -> Array:
        """Voss's method: equal noises, each held longer than the last."""
        noise = self.dice.noise(BLOCK // 80)
        for hold, stretch in ((16, 5), (4, 4), (1, 4)):
            noise = noise.repeat(stretch) + self.dice.noise(BLOCK // hold)
        return noise * 0.2

    def _dust(self) -> Signal:
        expected = self.knob("density") * self.MOST_CLICKS_A_SECOND * BLOCK_SECONDS
        clicks = int(expected + self.dice.roll())
        if not clicks:
            return 0.0
        dust = np.zeros(BLOCK, np.float32)
        for _ in range(clicks):
            at, force = self.dice.below(BLOCK - len(self.CLICK)), self.dice.swing()
            dust[at : at + len(self.CLICK)] += self.CLICK * (force * abs(force))
        return dust
