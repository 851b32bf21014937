"""All that the worker asks of the engine. Snapshots cross as JSON text, and samples as arrays."""

import hashlib
import json
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bardo_synth import BLOCK_FRAMES, SAMPLE_RATE, Song, pcm16
from bardo_synth import ENGINE_VERSION as ENGINE_VERSION


def open_song(snapshot: str) -> Song:
    return Song(json.loads(snapshot))


def follow(song: Song, snapshot: str) -> None:
    song.follow(json.loads(snapshot))


def next_block(song: Song) -> NDArray[np.float32]:
    return song.render(BLOCK_FRAMES).ravel()


def excerpt(snapshot: str, seconds: int, progress: Callable[[float], object]) -> tuple[bytes, str]:
    """The song's beginning as 16-bit samples, and their SHA-256.

    Hashed here because browsers offer no hashing to a page served over plain http.
    """
    song = open_song(snapshot)
    pieces = []
    for second in range(seconds):
        pieces.append(pcm16(song.render(SAMPLE_RATE)))
        progress((second + 1) / seconds)
    pcm = b"".join(pieces)
    return pcm, hashlib.sha256(pcm).hexdigest()
