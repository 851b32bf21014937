"""Dattorro's figure-of-eight plate, enlarged until its long lines each hold a whole block."""

from math import sqrt

import numpy as np

from bardo_synth.dsp.exact import OCTAVES_IN_60_DB, exp2
from bardo_synth.dsp.signals import (
    BLOCK,
    RAMP,
    RATE,
    Array,
    Glide,
    Signal,
    as_samples,
    is_silent,
    limit,
)
from bardo_synth.dsp.tape import Tape

LONGEST_SECONDS = 60.0
QUIET = 1e-6
FLOOR = 1e-15  # keeps a dying tail out of the denormal numbers, which are very slow


def ring_seconds(time: float) -> float:
    """How long a tail takes to lose 60 dB, for a `time` knob from 0 to 1."""
    return 0.9 / max(1.0 - time, 0.9 / LONGEST_SECONDS)


class Allpass:
    def __init__(self, delay: int) -> None:
        self.delay = delay
        self.tape = Tape(delay + BLOCK)

    def __call__(self, samples: Array, gain: float) -> Array:
        delay = self.delay
        self.tape.advance()
        line = self.tape.read(delay + BLOCK, delay + BLOCK)
        for start in range(0, BLOCK, delay):
            stop = min(start + delay, BLOCK)
            np.add(line[start:stop] * gain, samples[start:stop], line[start + delay : stop + delay])
        out: Array = line[:BLOCK] - line[delay:] * gain
        return out


class Half:
    """One side of the tank: allpass, wandering delay, damping, allpass, delay."""

    def __init__(self, lengths: tuple[int, int, int, int], sway: int) -> None:
        smear, self.first_delay, spread, self.last_delay = lengths
        self.smear, self.spread = Allpass(smear), Allpass(spread)
        self.first = Tape(self.first_delay + sway + BLOCK + 8)
        self.last = Tape(self.last_delay + BLOCK)
        self.sway, self.blocks, self.drift = sway, 0, 0

    def run(self, samples: Array, decay: Signal, damping: float) -> None:
        self.first.write(self.smear(samples, -0.62))
        darker = self._damped(damping)
        # Sliding by one sample a block is a plain crossfade, and keeps the tail from ringing.
        self.blocks += 1
        before = self.drift
        self.drift = abs((self.blocks + self.sway) % (2 * self.sway) - self.sway)
        old, new = darker[1 : BLOCK + 1], darker[1 - self.drift + before :][:BLOCK]
        self.last.write(self.spread((old + (new - old) * RAMP) * decay, 0.5))

    def _damped(self, damping: float) -> Array:
        line = self.first.read(self.first_delay + self.drift + BLOCK + 4, BLOCK + 6)
        sides = line[:-4] + line[1:-3]
        sides += line[3:-1]
        sides += line[4:]
        sides *= 0.2 * damping
        sides += line[2:-2] * (1.0 - 0.8 * damping)
        damped: Array = sides
        return damped


class Plate:
    QUARTER_SECONDS = 0.255  # mean travel between two of the loop's four losses

    def __init__(self) -> None:
        self.diffusers = [Allpass(delay) for delay in (347, 487, 811, 1201)]
        self.left = Half((1213, 4451, 2411, 3719), sway=23)
        self.right = Half((1531, 4217, 2657, 3163), sway=29)
        self.decay, self.gain = Glide(), Glide()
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
        for diffuser in self.diffusers:
            samples = diffuser(samples, 0.75 * diffusion)
        decay = self.decay(loss)
        left, right = self.left, self.right
        into_left = right.last.read(right.last_delay) * decay + samples
        into_right = left.last.read(left.last_delay) * decay + samples
        left.run(into_left, decay, damping)
        right.run(into_right, decay, damping)
        outputs = (
            _tap(right, left, (266, 2974, 1913, 1996, 1990, 1066)),
            _tap(left, right, (353, 3627, 1228, 2673, 2111, 121)),
        )
        if self.silent_blocks > 20:
            self.asleep = float(abs(outputs[0]).max()) < QUIET
        return outputs


def _tap(near: Half, far: Half, at: tuple[int, int, int, int, int, int]) -> Array:
    out: Array = near.first.read(BLOCK + at[0]) + near.first.read(BLOCK + at[1])
    out -= near.spread.tape.read(BLOCK + at[2])
    out += near.last.read(BLOCK + at[3])
    out -= far.first.read(BLOCK + at[4])
    out -= far.last.read(BLOCK + at[5])
    return out
