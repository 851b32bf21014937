"""Transcendental functions as fixed series.

Maths libraries differ in the last bit, and a feedback loop would grow that into another hash.
"""

from functools import lru_cache

import numpy as np

from bardo_synth.dsp.signals import BLOCK, RATE, Array

TAU = 6.283185307179586
LN2 = 0.6931471805599453
SINE_BITS = 14
SINE_SIZE = 1 << SINE_BITS
OCTAVES_IN_60_DB = 9.965784284662087


def exp2(x: float) -> float:
    if x < -200.0:
        return 0.0
    whole = round(x)
    y = (x - whole) * LN2
    tail = 1 / 120 + y * (1 / 720 + y * (1 / 5040 + y / 40320))
    near = 1.0 + y * (1.0 + y * (0.5 + y * (1 / 6 + y * (1 / 24 + y * tail))))
    return near * float(1 << whole) if whole >= 0 else near / float(1 << -whole)


def log2(x: float) -> float:
    """For positive, finite `x`."""
    whole = 0
    while x > 1.5:
        x, whole = x / 2.0, whole + 1
    while x < 0.75:
        x, whole = x * 2.0, whole - 1
    z = (x - 1.0) / (x + 1.0)
    series = 0.0
    for odd in range(15, 0, -2):
        series = series * z * z + 1.0 / odd
    return whole + 2.0 * z * series / LN2


def power(base: float, exponent: float) -> float:
    return exp2(log2(base) * exponent) if base > 0.0 else 0.0


def hertz(pitch: float) -> float:
    return 440.0 * exp2((pitch - 69.0) / 12.0)


def exp2_each(values: Array) -> Array:
    return np.array([exp2(value) for value in values.tolist()])


def sine(turns: Array) -> Array:
    """sin(2π turns), to about twelve places."""
    turns = turns - np.floor(turns + 0.25)
    angle = np.minimum(turns, 0.5 - turns) * TAU
    square = angle * angle
    series = np.ones_like(angle)
    for odd in range(17, 1, -2):
        series = 1.0 - series * square / (odd * (odd - 1))
    result: Array = angle * series
    return result


SINE = sine(np.arange(SINE_SIZE, dtype=np.float64) / SINE_SIZE)


def quick_sine(turns: Array) -> Array:
    """sin(2π turns) from the table, to about four places, for turns from 0 to 100,000."""
    wave: Array = SINE.take((turns * SINE_SIZE + 0.5).astype(np.intp) & (SINE_SIZE - 1))
    return wave


def bessel(order: int, x: float) -> float:
    """The amplitude of an FM sideband, for an index up to about 10."""
    term = 1.0
    for k in range(1, order + 1):
        term *= x / (2.0 * k)
    total = term
    for k in range(1, 24):
        term *= -x * x / (4.0 * k * (k + order))
        total += term
    return total


def smoothstep(x: Array) -> Array:
    eased: Array = x * x * (3.0 - 2.0 * x)
    return eased


def powers(base: float, count: int) -> Array:
    """base¹, base², and so on."""
    return np.full(count, base).cumprod()


def total(rows: Array) -> Array:
    """The sum of the rows, added in an order that no numpy version is free to change."""
    while len(rows) > 1:
        half = len(rows) // 2
        folded = rows[:half] + rows[half : 2 * half]
        if len(rows) % 2:
            folded[0] += rows[-1]
        rows = folded
    first: Array = rows[0]
    return first


def decay_curve(seconds: float) -> Array:
    """One block of a fall that takes about `seconds` to lose 60 dB."""
    return _decay_curve(round(8.0 * log2(max(seconds, 0.03))))


@lru_cache(maxsize=128)
def _decay_curve(eighth_octaves: int) -> Array:
    samples = exp2(eighth_octaves / 8.0) * RATE
    return powers(exp2(-OCTAVES_IN_60_DB / samples), BLOCK).astype(np.float32)
