from functools import cache, lru_cache

import numpy as np

from bardo_synth.dsp.exact import SINE, SINE_SIZE, total
from bardo_synth.dsp.signals import Array

MOST_HARMONICS = 32
COARSE = 2048
FINE = SINE_SIZE // COARSE


@cache
def _harmonics() -> Array:
    numbers = np.arange(1, MOST_HARMONICS + 1, dtype=np.intp)[:, None]
    places = numbers * np.arange(COARSE + 1, dtype=np.intp) * FINE
    return SINE.take(places & (SINE_SIZE - 1)).astype(np.float32)


@lru_cache(maxsize=64)
def wavetable(amplitudes: tuple[float, ...]) -> Array:
    """Two cycles with these harmonics, so finely drawn that reading needs no interpolation."""
    weights = np.array(amplitudes, np.float32)[:, None]
    coarse = total(_harmonics()[: len(amplitudes)] * weights)
    fractions = np.arange(FINE, dtype=np.float32)[:, None] / FINE
    cycle = ((coarse[1:] - coarse[:-1]) * fractions + coarse[:-1]).T.reshape(SINE_SIZE)
    return np.concatenate((cycle, cycle))
