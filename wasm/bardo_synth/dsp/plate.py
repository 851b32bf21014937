"""Dattorro's figure-of-eight plate, enlarged until its long lines each hold a whole block."""

from math import sqrt

import numpy as np

from bardo_synth.dsp.exact import OCTAVES_IN_60_DB, exp2
from bardo_synth.dsp.signals import (
    BLOCK,
    RAMP,
    Array,
    Glide,
    Signal,
    as_samples,
    is_silent,
    limit,
)
from bardo_synth.dsp.tape import Tape

LONGEST_SECONDS = 60.0
SMEAR, SPREAD = np.array(-0.62, np.float32), np.array(0.5, np.float32)
QUIET = 1e-6
FLOOR = 1e-15  # keeps a dying tail out of the denormal numbers, which are very slow


def ring_seconds(time: float) -> float:
    """How long a tail takes to lose 60 dB, for a `time` knob from 0 to 1."""
    return 0.9 / max(1.0 - time, 0.9 / LONGEST_SECONDS)


class Allpass:
    def __init__(self, delay: int) -> None:
        self.line = line = np.zeros(delay + BLOCK, np.float32)
        self.head, self.tail = line[:delay], line[BLOCK:]
        self.delayed, self.newest = line[:BLOCK], line[delay:]
        # Each stretch as long as the delay depends only on the one before it.
        spans = [slice(start, start + delay) for start in range(0, BLOCK, delay)]
        self.stretches = [(self.delayed[span], self.newest[span], span) for span in spans]

    def __call__(self, samples: Array, gain: Array) -> Array:
        """`gain` has one value, or one for each sample."""
        self.head[:] = self.tail
        self.newest[:] = samples
        for earlier, later, span in self.stretches:
            later += earlier * (gain[span] if gain.ndim else gain)
        out: Array = self.delayed - self.newest * gain
        return out


class Half:
    """One side of the tank: allpass, wandering delay, damping, allpass, delay."""

    def __init__(self, lengths: tuple[int, int, int, int], sway: int) -> None:
        smear, self.first_delay, spread, self.last_delay = lengths
        self.smear, self.spread = Allpass(smear), Allpass(spread)
        self.first = Tape(self.first_delay + sway + BLOCK + 8)
        self.last = Tape(self.last_delay + BLOCK)
        self.sway, self.blocks, self.drift = sway, 0, 0

    def run(self, samples: Array, gain: Signal, neighbours: Signal) -> None:
        """Damping is a share of each sample's two `neighbours`."""
        self.first.write(self.smear(samples, SMEAR))
        line = self.first.read(self.first_delay + self.drift + BLOCK + 2, BLOCK + 4)
        darker = line[:-2] + line[2:]
        darker *= neighbours
        darker += line[1:-1]
        # Sliding by one sample a block is a plain crossfade, and keeps the tail from ringing.
        self.blocks += 1
        before = self.drift
        self.drift = abs((self.blocks + self.sway) % (2 * self.sway) - self.sway)
        old, start = darker[1:-1], 1 + before - self.drift
        slid = darker[start : start + BLOCK] - old
        slid *= RAMP
        slid += old
        slid *= gain
        self.last.write(self.spread(slid, SPREAD))


class Plate:
    QUARTER_SECONDS = 0.255  # mean travel between two of the loop's four losses

    def __init__(self) -> None:
        self.diffusers = [Allpass(delay) for delay in (401, 613, 809, 1201)]
        self.left = Half((1213, 4451, 2411, 3719), sway=23)
        self.right = Half((1531, 4217, 2657, 3163), sway=29)
        self.decay, self.gain = Glide(), Glide()
        self.diffusion, self.damping = Glide(), Glide()
        self.silent_blocks = 0
        self.asleep = True

    def __call__(
        self, signal: Signal, time: float, diffusion: float, damping: float
    ) -> tuple[Signal, Signal]:
        if is_silent(signal):
            self.silent_blocks += 1
            if self.asleep:
                return 0.0, 0.0
        else:
            self.silent_blocks, self.asleep = 0, False
        loss = exp2(-OCTAVES_IN_60_DB * self.QUARTER_SECONDS / ring_seconds(time))
        # Long tails gather energy. Taking most of it back keeps `time` from being a volume knob.
        gain = self.gain(0.46 * sqrt(sqrt(1.0 - loss * loss)))
        samples = limit(as_samples(signal)) * gain + FLOOR
        blur = np.array(self.diffusion(0.75 * diffusion), np.float32)
        for diffuser in self.diffusers:
            samples = diffuser(samples, blur)
        decay = self.decay(loss)
        left, right = self.left, self.right
        into_left = right.last.read(right.last_delay) * decay + samples
        into_right = left.last.read(left.last_delay) * decay + samples
        kept = self.damping(1.0 - 0.7 * damping)
        neighbours = 0.5 / kept - 0.5
        if not isinstance(neighbours, float):
            neighbours = np.concatenate((neighbours[:1], neighbours, neighbours[-1:]))
        left.run(into_left, decay * kept, neighbours)
        right.run(into_right, decay * kept, neighbours)
        outputs = (
            _tap(right, left, (266, 2974, 1913, 1996, 1990, 1066)),
            _tap(left, right, (353, 3627, 1228, 2673, 2111, 121)),
        )
        if self.silent_blocks > 20:
            self.asleep = float(abs(outputs[0]).max()) < QUIET
        return outputs


def _tap(near: Half, far: Half, at: tuple[int, int, int, int, int, int]) -> Array:
    out: Array = near.first.read(BLOCK + at[0]) + near.first.read(BLOCK + at[1])
    out -= near.spread.line[-BLOCK - at[2] : -at[2]]
    out += near.last.read(BLOCK + at[3])
    out -= far.first.read(BLOCK + at[4])
    out -= far.last.read(BLOCK + at[5])
    return out
