"""Recursive filters without a loop over samples.

y[n] = p·y[n-1] + x[n] is pⁿ times the running sum of x[n]/pⁿ. The newest terms dominate that sum,
so it loses no precision; it needs only that pⁿ stay within float64's range.
"""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from bardo_synth.dsp.exact import LN2, TAU, exp2, powers, sine
from bardo_synth.dsp.signals import BLOCK, COUNT, RAMP, RATE, STEP, STEPS, Array

NEGLIGIBLE = 1e-9
NOTCHES_AN_OCTAVE = 96
LOWEST_CUTOFF_HZ = 20.0
HIGHEST_NOTCH = 855  # 9.6 kHz


class OnePole:
    """A low-pass for corners up to about 900 Hz, on one channel or two interleaved."""

    def __init__(self, corner_hz: float, channels: int = 1) -> None:
        self.channels = channels
        self.state = [0.0] * channels
        self.tune(corner_hz)

    def tune(self, corner_hz: float) -> None:
        self.corner_hz = corner_hz
        pole = exp2(-TAU * corner_hz / RATE / LN2)
        self.fall = powers(pole, BLOCK).repeat(self.channels)
        self.rise = (1.0 - pole) / self.fall

    def __call__(self, samples: Array) -> Array:
        terms = samples.astype(np.float64)
        terms *= self.rise
        for channel, state in enumerate(self.state):
            terms[channel] += state
        # Seen as complex numbers, two channels are summed in the time of one.
        smooth = terms.view(np.complex128 if self.channels == 2 else np.float64).cumsum()
        smooth = smooth.view(np.float64)
        smooth *= self.fall
        ends = smooth[-self.channels :].tolist()
        self.state = [end if abs(end) > NEGLIGIBLE else 0.0 for end in ends]
        result: Array = smooth.astype(np.float32)
        return result


class Tuning(NamedTuple):
    """A complex pole over one control step."""

    rows: Array  # two that turn the input back by the pole's powers, and two that turn it forward
    inverse: tuple[float, float]  # of the weight, (1 - pole) / 2, which makes the DC gain one
    turn: tuple[float, float]  # the weight, times the pole's last power


def _times(a: tuple[float, float], b: tuple[float, float]) -> tuple[float, float]:
    """Written out, because a compiler may fuse the steps of a built-in complex product."""
    return a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]


@lru_cache(maxsize=512)
def _tuning(notch: int, damping: float, of_real: float, of_imaginary: float) -> Tuning:
    turns = LOWEST_CUTOFF_HZ * exp2(notch / NOTCHES_AN_OCTAVE) / RATE
    angles = COUNT[:STEP] * (turns * sqrt(1.0 - damping * damping))
    fall = powers(exp2(-TAU * damping * turns / LN2), STEP)
    cos, sin = sine(np.array([angles + 0.25, angles]))
    real, imaginary = cos * fall, sin * fall
    a, b = weight = 0.5 - 0.5 * float(real[0]), -0.5 * float(imaginary[0])
    x, y = _times(weight, (of_real, -of_imaginary))
    rows = [cos / fall, -sin / fall, real * x - imaginary * y, -(imaginary * x + real * y)]
    turn = _times(weight, (float(real[-1]), float(imaginary[-1])))
    return Tuning(np.array(rows), (a / (a * a + b * b), -b / (a * a + b * b)), turn)


class TwoPole:
    """A state-variable filter held as one complex pole, so a moving cutoff never makes a step."""

    def __init__(self) -> None:
        self.state = 0.0, 0.0
        self.last_input = 0.0
        self.blend: tuple[float, float, float] | None = None

    @property
    def at_rest(self) -> bool:
        return abs(self.state[0]) + abs(self.state[1]) < NEGLIGIBLE

    def __call__(self, samples: Array, notches: list[int], damping: float, mode: float) -> Array:
        """`notches` is the cutoff, for the block or for each step; `mode` runs from low to high."""
        blend = _blend(damping, mode)
        before, self.blend = self.blend or blend, blend
        tunings = [_tuning(notch, damping, *blend[1:]) for notch in notches]
        rows = _stacked(tunings)
        sums = self._accumulate(samples, rows, tunings * (STEPS // len(tunings)))
        out = _output(samples, sums, rows, blend[0])
        if before != blend:
            rows = _stacked([_tuning(notch, damping, *before[1:]) for notch in notches])
            old = _output(samples, sums, rows, before[0])
            out = old + (out - old) * RAMP
        return out

    def _accumulate(self, samples: Array, rows: Array, tunings: list[Tuning]) -> Array:
        paired = np.empty(BLOCK, np.float64)
        paired[1:] = samples[1:] + samples[:-1]
        paired[0] = float(samples[0]) + self.last_input
        self.last_input = float(samples[-1])
        steps = paired.reshape(STEPS, STEP)
        terms = np.empty((STEPS, STEP), np.complex128)
        terms.real, terms.imag = steps * rows[0], steps * rows[1]
        sums = terms.cumsum(1)
        starts = []
        for end, tuning in zip(sums[:, -1].tolist(), tunings, strict=True):
            x, y = _times(self.state, tuning.inverse)
            starts.append(complex(x, y))
            self.state = _times((x + end.real, y + end.imag), tuning.turn)
        sums += np.array(starts)[:, None]
        return sums


def _stacked(tunings: list[Tuning]) -> Array:
    if len(tunings) == 1:
        return tunings[0].rows
    return np.array([tuning.rows for tuning in tunings]).swapaxes(0, 1)


def _output(samples: Array, sums: Array, rows: Array, direct: float) -> Array:
    mixed = sums.real * rows[2]
    mixed += sums.imag * rows[3]
    out: Array = mixed.astype(np.float32).reshape(BLOCK)
    if direct:
        out += samples * direct
    return out


def _blend(damping: float, mode: float) -> tuple[float, float, float]:
    """How much of the input, and of the pole's two parts, make up the response."""
    low, high = max(0.0, 1.0 - 2.0 * mode), max(0.0, 2.0 * mode - 1.0)
    band = 1.0 - low - high
    low, band = low - high, (band - high) * 2.0 * damping  # high = input - band - low
    return high, low, (low * damping - band) / sqrt(1.0 - damping * damping)
