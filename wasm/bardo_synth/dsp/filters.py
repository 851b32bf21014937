"""Recursive filters without a loop over samples.

y[n] = p·y[n-1] + x[n] is pⁿ times the running sum of x[n]/pⁿ. The newest terms dominate that sum,
so it loses no precision; it needs only that pⁿ stay within float64's range.
"""

from math import sqrt

import numpy as np

from bardo_synth.dsp.exact import LN2, SINE, SINE_SIZE, TAU, exp2, powers
from bardo_synth.dsp.signals import BLOCK, COUNT, RAMP, RATE, STEP, STEPS, Array

COSINE = np.concatenate((SINE[SINE_SIZE // 4 :], SINE[: SINE_SIZE // 4]))
NEGLIGIBLE = 1e-9


class OnePole:
    """A low-pass for corners up to about 900 Hz."""

    def __init__(self, corner_hz: float) -> None:
        self.state = 0.0
        self.tune(corner_hz)

    def tune(self, corner_hz: float) -> None:
        self.corner_hz = corner_hz
        pole = exp2(-TAU * corner_hz / RATE / LN2)
        self.fall = powers(pole, BLOCK)
        self.rise = (1.0 - pole) / self.fall

    def __call__(self, samples: Array) -> Array:
        terms = samples * self.rise
        terms[0] += self.state
        smooth = terms.cumsum()
        smooth *= self.fall
        last = float(smooth[-1])
        self.state = last if abs(last) > NEGLIGIBLE else 0.0
        result: Array = smooth.astype(np.float32)
        return result


class TwoPole:
    """A state-variable filter held as one complex pole, so a moving cutoff never makes a step."""

    def __init__(self) -> None:
        self.real = self.imaginary = self.last_input = 0.0
        self.tuning: tuple[list[float], float] | None = None
        self.blend: tuple[float, float, float] | None = None

    @property
    def at_rest(self) -> bool:
        return abs(self.real) + abs(self.imaginary) < NEGLIGIBLE

    def __call__(self, samples: Array, cutoffs: list[float], damping: float, mode: float) -> Array:
        """`cutoffs` in Hz, one for the block or one a step; `mode` from low- to high-pass."""
        if self.tuning != (cutoffs, damping):
            self.tuning = (cutoffs, damping)
            self._tune(cutoffs, damping)
        paired = samples.astype(np.float64)
        paired[1:] += samples[:-1]
        paired[0] += self.last_input
        self.last_input = float(samples[-1])
        real, imaginary = self._ring(paired.reshape(STEPS, STEP))

        before, self.blend = self.blend, _blend(damping, mode)
        out = self._mix(samples, real, imaginary, self.blend)
        if before is not None and before != self.blend:
            old = self._mix(samples, real, imaginary, before)
            out = old + (out - old) * RAMP
        return out

    def _tune(self, cutoffs: list[float], damping: float) -> None:
        turns = np.array(cutoffs)[:, None] / RATE
        angles = turns * (sqrt(1.0 - damping * damping) * SINE_SIZE) * COUNT[:STEP]
        places = angles.astype(np.intp)
        places &= SINE_SIZE - 1
        self.cos, self.sin = COSINE.take(places), SINE.take(places)
        radii = [exp2(-TAU * damping * cutoff / RATE / LN2) for cutoff in cutoffs]
        self.fall = np.array(radii)[:, None].repeat(STEP, 1).cumprod(1)
        # Each step's input is weighted by (1 - pole) / 2, and its state turned by poleˢᵗᵉᵖ.
        weights = []
        for cutoff, radius in zip(cutoffs, radii, strict=True):
            cos, sin = _cos_sin(TAU * cutoff / RATE * sqrt(1.0 - damping * damping))
            weights.append((0.5 - 0.5 * radius * cos, -0.5 * radius * sin))
        ends = np.array([self.cos[:, -1], self.sin[:, -1]]) * self.fall[:, -1]
        repeats = STEPS // len(cutoffs)
        self.weights, self.ends = weights * repeats, ends.T.tolist() * repeats
        self.weight_columns = np.array(self.weights).T[:, :, None]

    def _ring(self, rows: Array) -> tuple[Array, Array]:
        """The pole's response, less its weight, which `_mix` folds into the output's blend."""
        rows /= self.fall
        along, across = (rows * self.cos).cumsum(1), (rows * self.sin).cumsum(1)
        starts = []
        real, imaginary = self.real, self.imaginary
        sums = zip(along[:, -1].tolist(), across[:, -1].tolist(), strict=True)
        for (x, y), (a, b), (cos, sin) in zip(sums, self.weights, self.ends, strict=True):
            size = a * a + b * b
            start = (real * a + imaginary * b) / size, (imaginary * a - real * b) / size
            starts.append(start)
            x, y = start[0] + x, start[1] - y
            x, y = x * cos - y * sin, x * sin + y * cos
            real, imaginary = x * a - y * b, x * b + y * a
        self.real, self.imaginary = real, imaginary
        columns = np.array(starts)
        along += columns[:, :1]
        across -= columns[:, 1:]
        return along * self.cos + across * self.sin, along * self.sin - across * self.cos

    def _mix(
        self, samples: Array, real: Array, imaginary: Array, blend: tuple[float, float, float]
    ) -> Array:
        direct, of_real, of_imaginary = blend
        a, b = self.weight_columns
        mixed = real * (of_real * a + of_imaginary * b)
        mixed += imaginary * (of_imaginary * a - of_real * b)
        mixed *= self.fall
        out: Array = mixed.astype(np.float32).reshape(BLOCK)
        if direct:
            out += samples * direct
        return out


def _cos_sin(angle: float) -> tuple[float, float]:
    """For angles up to π."""
    x = angle / 4.0
    s = x * x
    cos = 1.0 - s * (0.5 - s * (1 / 24 - s * (1 / 720 - s / 40320)))
    sin = x * (1.0 - s * (1 / 6 - s * (1 / 120 - s / 5040)))
    cos, sin = cos * cos - sin * sin, 2.0 * cos * sin
    return cos * cos - sin * sin, 2.0 * cos * sin


def _blend(damping: float, mode: float) -> tuple[float, float, float]:
    """How much of the input, and of the pole's two parts, make up the response."""
    low, high = max(0.0, 1.0 - 2.0 * mode), max(0.0, 2.0 * mode - 1.0)
    band = 1.0 - low - high
    low, band = low - high, (band - high) * 2.0 * damping  # high = input - band - low
    ringing = sqrt(1.0 - damping * damping)
    return high, low, (low * damping - band) / ringing
