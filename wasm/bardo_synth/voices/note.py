"""One sounding note: its strands' phases and levels from block to block."""

import numpy as np

from bardo_synth.dsp.chance import MASK, Dice
from bardo_synth.dsp.exact import SINE, SINE_BITS, decay_curve, exp2_each, hertz, smoothstep
from bardo_synth.dsp.signals import (
    BLOCK,
    BLOCK_SECONDS,
    COUNT,
    RAMP,
    RATE,
    SILENCE,
    STEP,
    Array,
    Signal,
    join_knots,
    limit,
    scale,
)
from bardo_synth.voices.engines import Colour, Strand, strands_of
from bardo_synth.voices.wavetable import wavetable

CYCLE = 4_294_967_296.0  # phases are 32-bit integers, which wrap by themselves
TICKS = COUNT.astype(np.uint32)
SAMPLES = COUNT.astype(np.float32)
PURE = np.concatenate((SINE, SINE)).astype(np.float32)
SHIFT = 32 - SINE_BITS
INAUDIBLE = 2e-4
SPENT = 0.01  # a struck note that has fallen to this is faded out
STRIKE = 60  # samples over which a grain of dust sets in
STRIKE_SHAPE = smoothstep(limit(SAMPLES / STRIKE, 0.0, 1.0))


class Thread:
    """A strand as it is being played."""

    def __init__(self, strand: Strand, seconds: float | None, damping: float, dice: Dice) -> None:
        self.dice = dice
        self.phase = dice.bits()
        self.level = 1.0
        self.dust_level = self.flutter_level = 0.0
        haste = 1.0 + (strand.haste - 1.0) * damping
        self.fall = None if seconds is None else decay_curve(seconds / haste)
        self._load(strand)
        self.previous: tuple[Array, float] | None = None

    def recolour(self, strand: Strand) -> None:
        self.previous = self.table, self.gain
        self._load(strand)

    def _load(self, strand: Strand) -> None:
        self.strand, self.textured = strand, bool(strand.dust or strand.flutter)
        self.travel: Signal | None = None
        if len(strand.partials) > 1:
            self.table, self.gain = wavetable(strand.partials), strand.gain
        else:
            self.table, self.gain = PURE, strand.gain * (strand.partials or (0.0,))[0]

    def render(self, travel: Signal, start: int, gain: float) -> Array | None:
        """`travel` is in cycles of the note: a sample's worth, or the way gone by each sample."""
        texture = self._texture() if self.textured else 1.0
        previous, self.previous = self.previous, None
        level, fall = self.level, self.fall
        if fall is not None:
            self.level *= float(fall[BLOCK - 1 - start])
        if texture is None or (previous is None and level * abs(self.gain) < INAUDIBLE):
            return None
        # The table holds two cycles, so a steady pitch reads the same places from a later start.
        if travel is not self.travel:
            self._plan(travel)
        offset = self.phase >> SHIFT
        self.phase = (self.phase + self.advance) & MASK
        samples: Array = self.table[offset:].take(self.places)
        samples *= self.gain * level * gain
        if previous is not None:
            old = previous[0][offset:].take(self.places) * (previous[1] * level * gain)
            samples = old + (samples - old) * RAMP
        if fall is not None:
            samples *= np.concatenate((SILENCE[:start], fall[:-start])) if start else fall
        if self.textured:
            samples *= texture
        return samples

    def _plan(self, travel: Signal) -> None:
        stride = self.strand.ratio * CYCLE
        if isinstance(travel, float):
            phases = TICKS * np.uint32(int(travel * stride) & MASK)
        else:
            phases = (travel * stride).astype(np.int64).astype(np.uint32)
        self.travel, self.advance = travel, int(phases[-1])
        self.places = (phases >> SHIFT).astype(np.intp)

    def _texture(self) -> Signal | None:
        """What roughens the strand in this block, or None if it makes no sound."""
        strand = self.strand
        texture: Signal = 1.0
        if strand.dust:
            texture = self._dust()
            if isinstance(texture, float):
                return None
        if strand.flutter:
            knots = self.dice.noise(strand.flutter) * 2.0
            texture = scale(join_knots(self.flutter_level, knots), texture)
            self.flutter_level = float(knots[-1])
        return texture

    def _dust(self) -> Signal:
        struck = self.dice.roll() < self.strand.dust * BLOCK_SECONDS
        if not struck and self.dust_level < 10.0 * INAUDIBLE:
            return 0.0
        fall = decay_curve(self.strand.ring)
        envelope = fall * self.dust_level
        if struck:
            at = self.dice.below(BLOCK - STRIKE)
            force = (0.35 + 0.65 * self.dice.roll()) * max(0.0, 1.0 - float(envelope[at]))
            envelope[at:] += (fall * STRIKE_SHAPE)[: BLOCK - at] * force
        self.dust_level = float(envelope[-1])
        return envelope


class Note:
    def __init__(
        self,
        colour: Colour,
        pitch: float,
        dice: Dice,
        *,
        start: int,
        attack: float,
        seconds: float | None = None,
        damping: float = 1.0,
    ) -> None:
        """A note dies away over `seconds`. Without them it holds until it is released."""
        self.colour, self.pitch, self.held = colour, pitch, seconds is None
        self.threads = [Thread(strand, seconds, damping, dice) for strand in strands_of(colour)]
        self.start = start
        self.opening, self.opening_rate = -start / (attack * RATE), 1.0 / (attack * RATE)
        self.closing, self.closing_rate = 1.0, 0.0
        self.speed = hertz(pitch) / RATE

    @property
    def finished(self) -> bool:
        return self.closing <= 0.0

    @property
    def released(self) -> bool:
        return self.closing_rate > 0.0

    def release(self, seconds: float) -> None:
        self.closing_rate = max(self.closing_rate, 1.0 / (seconds * RATE))

    def recolour(self, colour: Colour) -> None:
        if colour != self.colour:
            self.colour = colour
            for thread, strand in zip(self.threads, strands_of(colour), strict=True):
                thread.recolour(strand)

    def render(self, pitch: Signal, gain: float, sides: list[Array | None]) -> None:
        """Adds the even strands to the first side, and the odd strands to the last."""
        travel = self._travel(pitch)
        start, self.start = self.start, 0
        if self.threads[0].level < SPENT:
            self.release(4.0 * BLOCK_SECONDS)
        fade = self._fade() if self.opening < 1.0 or self.closing_rate else None
        for index, thread in enumerate(self.threads):
            samples = thread.render(travel, start, gain)
            if samples is not None:
                if fade is not None:
                    samples *= fade
                side = sides[-(index & 1)]
                sides[-(index & 1)] = samples if side is None else np.add(side, samples, side)

    def _travel(self, pitch: Signal) -> Signal:
        if isinstance(pitch, float):
            if pitch != self.pitch:
                self.pitch, self.speed = pitch, hertz(pitch) / RATE
            return self.speed
        speeds = exp2_each((pitch - 69.0) / 12.0) * (440.0 / RATE)
        self.pitch, self.speed = float(pitch[-1]), float(speeds[-1])
        return speeds.repeat(STEP).cumsum()

    def _fade(self) -> Signal:
        fade: Signal = 1.0
        if self.opening < 1.0:
            fade = smoothstep(limit(SAMPLES * self.opening_rate + self.opening, 0.0, 1.0))
            self.opening += BLOCK * self.opening_rate
        if self.released:
            closing = np.maximum(self.closing - SAMPLES * self.closing_rate, 0.0)
            fade = scale(smoothstep(closing), fade)
            self.closing -= BLOCK * self.closing_rate
        return fade
