"""A Golem's sound, from numpy alone, and the same to the bit on every machine."""

from bardo_synth.catalogue import catalogue
from bardo_synth.dsp.signals import BLOCK_FRAMES, SAMPLE_RATE
from bardo_synth.errors import SoundError
from bardo_synth.plain import audition, plain_moment, recast
from bardo_synth.presets import PRESET_NAMES, preset
from bardo_synth.pressing import press
from bardo_synth.rack import check_rack
from bardo_synth.score.state import EMOTIONS, PHASES
from bardo_synth.snapshot import check_snapshot
from bardo_synth.song import HASHED_FRAMES, Song, pcm16, pcm_sha256
from bardo_synth.versions import ENGINE_VERSION, PLAYABLE_VERSIONS, song_class

__all__ = [
    "BLOCK_FRAMES",
    "EMOTIONS",
    "ENGINE_VERSION",
    "HASHED_FRAMES",
    "PHASES",
    "PLAYABLE_VERSIONS",
    "PRESET_NAMES",
    "SAMPLE_RATE",
    "Song",
    "SoundError",
    "audition",
    "catalogue",
    "check_rack",
    "check_snapshot",
    "pcm16",
    "pcm_sha256",
    "plain_moment",
    "preset",
    "press",
    "recast",
    "song_class",
]
