"""Which engine versions this installation can play.

A released version never changes its output. To change the sound, copy this package to a frozen
subpackage, list that copy's Song here under the old version, and only then raise ENGINE_VERSION.
"""

from bardo_synth.checks import shown
from bardo_synth.errors import SoundError
from bardo_synth.song import Song

ENGINE_VERSION = "1"
_SONGS = {ENGINE_VERSION: Song}
PLAYABLE_VERSIONS = tuple(_SONGS)


def song_class(version: object) -> type[Song]:
    if not isinstance(version, str) or version not in _SONGS:
        known = ", ".join(PLAYABLE_VERSIONS)
        raise SoundError(
            f"engine version {shown(version)} is not installed; this one plays {known}"
        )
    return _SONGS[version]
