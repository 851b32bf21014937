"""The twelve scales, and how one becomes another."""

from functools import lru_cache

from bardo_synth.dsp.signals import BLOCK, RATE

Scale = tuple[int, ...]

# The first eight belong to the emotions, in their order.
SCALES: dict[str, Scale] = {
    "Lydian": (0, 2, 4, 6, 7, 9, 11),
    "major pentatonic": (0, 2, 4, 7, 9),
    "Phrygian": (0, 1, 3, 5, 7, 8, 10),
    "whole tone": (0, 2, 4, 6, 8, 10),
    "Aeolian": (0, 2, 3, 5, 7, 8, 10),
    "In": (0, 1, 5, 7, 8),
    "harmonic minor": (0, 2, 3, 5, 7, 8, 11),
    "Dorian": (0, 2, 3, 5, 7, 9, 10),
    "chromatic": tuple(range(12)),
    "Ionian": (0, 2, 4, 5, 7, 9, 11),
    "Mixolydian": (0, 2, 4, 5, 7, 9, 10),
    "minor pentatonic": (0, 3, 5, 7, 10),
}
SCALE_NAMES = tuple(SCALES)
WHOLE_TONE = SCALES["whole tone"]
BLOCKS_A_TICK = RATE // BLOCK


def step_towards(scale: Scale, target: Scale) -> Scale:
    """Swap one note for its nearest replacement. Shared notes stay, and the fifth goes last."""
    leaving = sorted((n for n in scale if n not in target), key=lambda n: (n == 7, -n))
    arriving = [note for note in target if note not in scale]
    notes = [note for note in scale if note not in leaving[:1]]
    if arriving and len(notes) < len(target):
        near = leaving[0] if leaving else 0
        notes.append(min(arriving, key=lambda note: abs(note - near)))
    return tuple(sorted(notes))


@lru_cache(maxsize=64)
def eroded(index: int, erosion: float) -> Scale:
    """A scale, some of the way to whole tone."""
    path = [SCALES[SCALE_NAMES[index]]]
    while path[-1] != WHOLE_TONE:
        path.append(step_towards(path[-1], WHOLE_TONE))
    return path[round(erosion * (len(path) - 1))]


def nearest(scale: Scale, semitones: float) -> int:
    octave = int(semitones // 12.0) * 12
    return min((octave + note for note in (*scale, 12)), key=lambda note: abs(note - semitones))


class ScaleWalk:
    """Follows a target by one note a tick, or every other tick when it leaves whole tone."""

    def __init__(self) -> None:
        self.scale: Scale = ()
        self.wait = 0
        self.pace = BLOCKS_A_TICK

    def follow(self, index: int, erosion: float) -> Scale:
        """Call once a block."""
        target = eroded(index, erosion)
        self.wait -= 1
        if not self.scale:
            self.scale = target
        elif self.scale == target:
            self.pace = BLOCKS_A_TICK
        elif self.wait <= 0:
            if self.scale == WHOLE_TONE:
                self.pace = 2 * BLOCKS_A_TICK
            self.scale, self.wait = step_towards(self.scale, target), self.pace
        return self.scale
