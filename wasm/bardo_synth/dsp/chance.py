"""Repeatable chance from integer hashes. Every module has a stream of its own."""

import numpy as np

from bardo_synth.dsp.signals import BLOCK, Array

MASK = 0xFFFF_FFFF
GOLDEN = 0x9E37_79B9
NOISE_SIZE = 1 << 17


def scramble(x: int) -> int:
    x = (x ^ (x >> 16)) * 0x7FEB_352D & MASK
    x = (x ^ (x >> 15)) * 0x846C_A68B & MASK
    return x ^ (x >> 16)


def derive(seed: int, label: str) -> int:
    """Another seed, unrelated for each label."""
    for character in label:
        seed = scramble((seed + GOLDEN + ord(character)) & MASK)
    return seed


def _white_noise() -> Array:
    x = np.arange(1, NOISE_SIZE + BLOCK + 1, dtype=np.uint32) * np.uint32(GOLDEN)
    x = (x ^ (x >> 16)) * np.uint32(0x7FEB_352D)
    x = (x ^ (x >> 15)) * np.uint32(0x846C_A68B)
    noise: Array = ((x >> 8).astype(np.float32) - 8_388_607.5) / 8_388_608.0
    return noise


NOISE = _white_noise()


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed & MASK

    def bits(self) -> int:
        self.state = (self.state + GOLDEN) & MASK
        return scramble(self.state)

    def roll(self) -> float:
        """From 0 up to 1."""
        return self.bits() / 4_294_967_296.0

    def swing(self) -> float:
        """From -1 up to 1."""
        return 2.0 * self.roll() - 1.0

    def below(self, count: int) -> int:
        return self.bits() * count >> 32

    def noise(self, count: int = BLOCK) -> Array:
        """Up to a block of white noise from -1 to 1. Do not write to it."""
        start = self.below(NOISE_SIZE)
        return NOISE[start : start + count]
