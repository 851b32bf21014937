"""The last stage: stereo width, no DC, twice the rate, and never past full scale."""

import numpy as np

from bardo_synth.dsp.filters import OnePole
from bardo_synth.dsp.resampling import Doubler
from bardo_synth.dsp.signals import Array, limit

KNEE = 0.6
CEILING = 0.98
DC_CORNER_HZ = 12.0


class Master:
    def __init__(self) -> None:
        self.drift = OnePole(DC_CORNER_HZ), OnePole(DC_CORNER_HZ)
        self.doubler = Doubler()

    def __call__(self, left: Array, right: Array) -> Array:
        frames = self.doubler(left - self.drift[0](left), right - self.drift[1](right))
        return _soft_clip(frames) if frames.max() > KNEE or frames.min() < -KNEE else frames


def _soft_clip(frames: Array) -> Array:
    """Leaves everything under the knee exactly as it is."""
    under = limit(frames, -KNEE, KNEE)
    over = (frames - under) / (CEILING - KNEE)
    clipped: Array = under + over / np.sqrt(1.0 + over * over) * (CEILING - KNEE)
    return clipped
