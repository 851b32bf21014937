"""The filter and the reverb."""

from math import sqrt
from typing import ClassVar

from bardo_synth.dsp.exact import exp2, log2
from bardo_synth.dsp.filters import HIGHEST_NOTCH, LOWEST_CUTOFF_HZ, NOTCHES_AN_OCTAVE, TwoPole
from bardo_synth.dsp.plate import Plate
from bardo_synth.dsp.signals import (
    STEPS,
    Array,
    Glide,
    Signal,
    add,
    as_samples,
    clamp,
    is_silent,
    limit,
    scale,
)
from bardo_synth.modules.base import AUDIO, Control, Module, Outputs, jack

STRIDE = NOTCHES_AN_OCTAVE / 4
NOTCHES_A_UNIT = log2(1000.0) * NOTCHES_AN_OCTAVE  # the cutoff input spans 20 Hz to 20 kHz


class Crossfade:
    """Dry against wet at constant power."""

    def __init__(self) -> None:
        self.dry, self.wet = Glide(), Glide()

    def __call__(
        self, dry: tuple[Signal, Signal], wet: tuple[Signal, Signal], mix: float
    ) -> tuple[Signal, Signal]:
        keep, send = self.dry(sqrt(1.0 - mix)), self.wet(sqrt(mix))
        left = add(scale(dry[0], keep), scale(wet[0], send))
        return left, add(scale(dry[1], keep), scale(wet[1], send))


class StereoEffect(Module):
    INPUTS: ClassVar = {"in_l": AUDIO, "in_r": AUDIO}
    OUTPUTS: ClassVar = {"out_l": AUDIO, "out_r": AUDIO}
    MOST = 3

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.mono = Glide()
        self.crossfade = Crossfade()

    def dry(self) -> tuple[Signal, Signal]:
        """With nothing patched to the right, the left feeds both sides."""
        left, mono = self.ports["in_l"], self.mono(float("in_r" not in self.patched))
        return left, add(self.ports["in_r"], scale(left, mono))


class RipplesSvf(Module):
    """A resonant filter that turns from low-pass, through band-pass, to high-pass."""

    INPUTS: ClassVar = {"in": AUDIO}
    CONTROLS: ClassVar = {
        "cutoff": jack(0.0, -1.0, 1.0, unit="× 10 octaves", slider="brightness", shift=0.2),
        "resonance": jack(0.0, -1.0, 1.0),
        "base_cutoff": Control(800.0, 20.0, 20_000.0, "Hz"),
        "base_resonance": Control(0.35),
        "mode": Control(0.0),
        "drive": Control(0.0),
    }
    OUTPUTS: ClassVar = {"out": AUDIO}
    MOST = 6

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.filter = TwoPole()
        self.drive = Glide()
        self.notch: float | None = None

    def process(self) -> Outputs:
        signal = self.ports["in"]
        if is_silent(signal) and self.filter.at_rest:
            return (0.0,)
        notches = self._sweep()
        resonance = round(64.0 * clamp(self.knob("base_resonance") + self.knob("resonance"))) / 64
        damping = 0.8 * exp2(-4.5 * resonance * sqrt(resonance))
        mode = round(64.0 * self.knob("mode")) / 64
        return (self.filter(self._driven(as_samples(signal)), notches, damping, mode),)

    def _sweep(self) -> list[int]:
        """The cutoff in each step. It moves no faster than it can without a click."""
        base = log2(self.knob("base_cutoff") / LOWEST_CUTOFF_HZ) * NOTCHES_AN_OCTAVE
        cutoff, notch, notches = self.ports["cutoff"], self.notch, []
        for offset in [cutoff] * STEPS if isinstance(cutoff, float) else cutoff.tolist():
            wanted = clamp(base + offset * NOTCHES_A_UNIT, 0.0, HIGHEST_NOTCH)
            notch = wanted if notch is None else clamp(wanted, notch - STRIDE, notch + STRIDE)
            notches.append(round(notch))
        self.notch = notch
        # A drift this slow sounds the same in one piece, which costs less.
        return [notches[STEPS // 2]] if max(notches) - min(notches) <= 2 else notches

    def _driven(self, samples: Array) -> Array:
        drive = self.drive(self.ports["drive"])
        if is_silent(drive):
            return limit(samples)
        hot = limit(samples * (1.0 + drive), -1.5, 1.5)
        driven: Array = hot - hot * hot * hot * (drive * (4.0 / 27.0))
        return driven


class DattorroReverb(StereoEffect):
    """A stereo plate. Its tail lasts 0.9 / (1 - time) seconds, up to a minute."""

    CONTROLS: ClassVar = {
        "time": Control(0.85, slider="depth", shift=0.07),
        "diffusion": Control(0.7),
        "damping": Control(0.6),
        "mix": Control(0.5, slider="depth", octaves=0.8),
        "input_gain": Control(1.0),
    }

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.plate = Plate()
        self.gain = Glide()

    def process(self) -> Outputs:
        dry = self.dry()
        sent = scale(add(*dry), self.gain(0.5 * self.knob("input_gain")))
        wet = self.plate(sent, self.knob("time"), self.knob("diffusion"), self.knob("damping"))
        return self.crossfade(dry, wet, self.knob("mix"))
