"""The last stage: no DC, twice the rate, and never past full scale."""

import numpy as np

from bardo_synth.dsp.filters import OnePole
from bardo_synth.dsp.resampling import Doubler
from bardo_synth.dsp.signals import BLOCK, Array, limit

KNEE = 0.75
CEILING = 0.98
DC_CORNER_HZ = 12.0


class Master:
    def __init__(self) -> None:
        self.drift = OnePole(DC_CORNER_HZ, channels=2)
        self.doubler = Doubler()

    def __call__(self, left: Array, right: Array) -> Array:
        samples = np.empty(2 * BLOCK, np.float32)
        samples[::2], samples[1::2] = left, right
        samples -= self.drift(samples)
        frames = self.doubler(samples)
        return _soft_clip(frames) if abs(frames).max() > KNEE else frames


def _soft_clip(frames: Array) -> Array:
    """Leaves everything under the knee exactly as it is."""
    under = limit(frames, -KNEE, KNEE)
    over = limit(frames - under) / (CEILING - KNEE)
    clipped: Array = under + over / np.sqrt(1.0 + over * over) * (CEILING - KNEE)
    return clipped
