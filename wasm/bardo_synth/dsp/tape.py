import numpy as np

from bardo_synth.dsp.signals import BLOCK, Array


class Tape:
    """A delay line whose every stretch is one slice, at the price of a rare rewind."""

    def __init__(self, reach: int, longest_write: int = BLOCK) -> None:
        self.reach = reach
        self.samples = np.zeros(2 * reach + 4 * longest_write, np.float32)
        self.head = reach

    def advance(self, count: int = BLOCK) -> Array:
        """The next stretch of tape, for the caller to fill."""
        if self.head + count > len(self.samples):
            self.samples[: self.reach] = self.samples[self.head - self.reach : self.head]
            self.head = self.reach
        self.head += count
        return self.samples[self.head - count : self.head]

    def write(self, samples: Array) -> None:
        self.advance(len(samples))[:] = samples

    def read(self, back: int, count: int = BLOCK) -> Array:
        """`count` samples that start `back` before the head."""
        start = self.head - back
        return self.samples[start : start + count]
