"""What travels along a cable during one block.

A signal is a float while it stands still, which is the common case and costs nothing: silence is
0.0. Otherwise it is an array, of STEPS control values or of BLOCK samples. A gate is its edges.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

SAMPLE_RATE = 48_000
RATE = SAMPLE_RATE // 2  # racks run at half rate; the master stage doubles it
TOP_HZ = 9_600.0  # nothing is synthesised above this, which the doubling filter keeps clean
STEP = RATE // 120
STEPS = 12
BLOCK = STEP * STEPS
BLOCK_SECONDS = BLOCK / RATE
BLOCK_FRAMES = 2 * BLOCK
TRIGGER = 16  # samples that a trigger stays high
HEADROOM = 4.0  # modules with gain clip here, so no chain of them can overflow

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Signal: TypeAlias = float | Array
Edge: TypeAlias = tuple[int, bool]  # (sample in the block, rising)
Gate: TypeAlias = Sequence[Edge]

COUNT = np.arange(1, BLOCK + 1, dtype=np.float64)
RAMP = (COUNT / BLOCK).astype(np.float32)
STEP_ENDS = np.arange(1, STEPS + 1, dtype=np.float64) / STEPS
SILENCE = np.zeros(BLOCK, np.float32)
SILENCE.flags.writeable = False


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return low if value < low else high if value > high else value


def limit(values: Array, low: float = -HEADROOM, high: float = HEADROOM) -> Array:
    limited: Array = values.clip(low, high)
    return limited


def is_silent(signal: Signal) -> bool:
    return isinstance(signal, float) and signal == 0.0


def value_at(signal: Signal, sample: int = BLOCK - 1) -> float:
    if isinstance(signal, float):
        return signal
    return float(signal[sample if len(signal) == BLOCK else sample // STEP])


def as_control(signal: Signal) -> Signal:
    if isinstance(signal, float) or len(signal) == STEPS:
        return signal
    return signal[STEP - 1 :: STEP].astype(np.float64)


def as_samples(signal: Signal) -> Array:
    if isinstance(signal, float):
        return np.full(BLOCK, signal, np.float32) if signal else SILENCE
    return signal if len(signal) == BLOCK else signal.astype(np.float32).repeat(STEP)


def add(first: Signal, second: Signal) -> Signal:
    if isinstance(first, float):
        return first + second if first else second
    if isinstance(second, float):
        return first + second if second else first
    if len(first) != len(second):
        first, second = as_samples(first), as_samples(second)
    total: Array = first + second
    return total


def scale(signal: Signal, gain: Signal) -> Signal:
    if isinstance(gain, float):
        return signal if gain == 1.0 else signal * gain if gain else 0.0
    if isinstance(signal, float):
        return gain * signal if signal else 0.0
    if len(signal) != len(gain):
        signal, gain = as_samples(signal), as_samples(gain)
    product: Array = signal * gain
    return product


def join_knots(start: float, knots: Array) -> Array:
    """A block of samples that runs in straight lines from `start` through evenly spaced knots."""
    points = np.empty(len(knots) + 1, np.float32)
    points[0], points[1:] = start, knots
    span = BLOCK // len(knots)
    lines: Array = (points[1:] - points[:-1])[:, None] * RAMP[len(knots) - 1 :: len(knots)][:span]
    lines += points[:-1, None]
    return lines.reshape(BLOCK)


def staircase(start: float, changes: Sequence[tuple[int, float]]) -> Signal:
    """A CV that jumps at given samples. Whoever reads it at such a sample sees the new value."""
    if not changes:
        return start
    stairs = np.full(STEPS, start)
    for sample, value in changes:
        stairs[sample // STEP :] = value
    return stairs


def rises(gate: Gate) -> list[int]:
    return [sample for sample, rising in gate if rising]


class Glide:
    """Turns a control into a gain without corners in level, which would click."""

    def __init__(self) -> None:
        self.last: float | None = None

    def __call__(self, signal: Signal) -> Signal:
        last = self.last
        if isinstance(signal, float):
            self.last = signal
            return signal if last is None or last == signal else RAMP * (signal - last) + last
        self.last = float(signal[-1])
        if len(signal) == BLOCK:
            return signal
        return join_knots(float(signal[0]) if last is None else last, signal)


class Schedule:
    """Gate edges that wait for their block."""

    MOST = 256

    def __init__(self) -> None:
        self.waiting: list[Edge] = []

    def pulse(self, sample: int, length: int = TRIGGER) -> None:
        if len(self.waiting) < self.MOST:
            self.waiting += [(sample, True), (sample + length, False)]

    def due(self) -> Gate:
        if not self.waiting:
            return ()
        edges = sorted(edge for edge in self.waiting if edge[0] < BLOCK)
        self.waiting = [(at - BLOCK, rising) for at, rising in self.waiting if at >= BLOCK]
        return edges
