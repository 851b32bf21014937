"""Windowed-sinc resampling: doubling the rack's rate, and transposing a stream."""

from functools import lru_cache
from math import ceil

import numpy as np

from bardo_synth.dsp.exact import TAU, exp2, sine, total
from bardo_synth.dsp.signals import BLOCK, Array


def _kernel(distances: Array, reach: int, bandwidth: float) -> Array:
    """A Blackman-windowed sinc at distances in samples, none of them zero."""
    turns = distances / (2.0 * reach) + 0.25
    window = 0.42 + 0.5 * sine(turns) + 0.08 * sine(2.0 * turns - 0.25)
    kernel: Array = window * sine(distances * (bandwidth / 2.0)) / (distances * (TAU / 2.0))
    return kernel


class Doubler:
    """Doubles the rate of interleaved stereo."""

    REACH = 12
    TAPS = _kernel(np.arange(REACH, dtype=np.float64) + 0.5, REACH + 1, 1.0).astype(np.float32)

    def __init__(self) -> None:
        self.line = np.zeros(2 * (BLOCK + 2 * self.REACH), np.float32)
        views = [self.line[2 * at : 2 * (at + BLOCK)] for at in range(2 * self.REACH + 1)]
        self.middle, self.newest = views[self.REACH], views[-1]
        self.pairs = [
            (views[self.REACH - distance], views[self.REACH + 1 + distance], np.array(tap))
            for distance, tap in enumerate(self.TAPS)
        ]

    def __call__(self, samples: Array) -> Array:
        self.line[: 4 * self.REACH] = self.line[2 * BLOCK :]
        self.newest[:] = samples
        between, pair = np.zeros(2 * BLOCK, np.float32), np.empty(2 * BLOCK, np.float32)
        for earlier, later, tap in self.pairs:
            np.add(earlier, later, pair)
            pair *= tap
            between += pair
        frames = np.empty(2 * BLOCK, np.uint64)  # one item a frame, which is quicker to interleave
        frames[::2], frames[1::2] = self.middle.view(np.uint64), between.view(np.uint64)
        return frames.view(np.float32).reshape(2 * BLOCK, 2)


PHASES = 1024
REACH = 8


@lru_cache(maxsize=8)
def _phase_table(semitones_up: int) -> Array:
    taps = np.arange(1 - REACH, REACH + 1, dtype=np.float64)[:, None]
    fractions = (np.arange(PHASES, dtype=np.float64) + 0.5) / PHASES
    table = _kernel(taps - fractions, REACH, 0.66 / exp2(semitones_up / 12.0))
    normalised: Array = (table / total(table)).astype(np.float32)
    return normalised


class Transposer:
    """Resamples a stream, so that playing the result at the usual rate shifts its pitch."""

    TAP_PLACES = np.arange(2 * REACH, dtype=np.intp)[:, None]

    def __init__(self) -> None:
        self.line = np.zeros(BLOCK + 2 * REACH, np.float32)
        self.position = 0.0

    def __call__(self, samples: Array, semitones: float) -> Array:
        line = self.line
        line[: 2 * REACH] = line[BLOCK:]
        line[2 * REACH :] = samples
        if semitones == 0.0:
            self.position = 0.0
            return line[REACH - 1 : REACH - 1 + BLOCK]
        stride = exp2(semitones / 12.0)
        count = ceil((BLOCK - self.position) / stride)
        fine = ((np.arange(count, dtype=np.float64) * stride + self.position) * PHASES).astype(
            np.intp
        )
        self.position = max(0.0, self.position + count * stride - BLOCK)
        taps = line.take(fine // PHASES + self.TAP_PLACES)
        taps *= _phase_table(max(0, ceil(semitones))).take(fine & (PHASES - 1), axis=1)
        return total(taps)
