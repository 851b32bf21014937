from typing import ClassVar

from bardo_synth.dsp.exact import exp2
from bardo_synth.dsp.signals import (
    BLOCK,
    BLOCK_SECONDS,
    STEP,
    Array,
    Glide,
    Signal,
    add,
    is_silent,
    rises,
    scale,
    value_at,
)
from bardo_synth.modules.base import AUDIO, GATE, Control, Module, Outputs, choice, jack
from bardo_synth.voices.engines import ENGINES, Colour
from bardo_synth.voices.note import Note

POLYPHONY = 4
LEAP = 0.45  # semitones in one step: more is a new note, less is a glide
ENGINE_CROSSFADE_SECONDS = 1.5
COLOUR_CONTROLS = ("engine", "pitch", "harmonics", "timbre", "morph", "warmth")
SHADES = 48.0  # spectra are rebuilt only when a control has moved this fine a notch


class PlaitsOscillator(Module):
    """The main voice: struck notes when its trigger is patched, otherwise one held tone."""

    INPUTS: ClassVar = {"trigger": GATE}
    CONTROLS: ClassVar = {
        "pitch": jack(60.0, 12.0, 120.0, unit="MIDI"),
        "timbre": jack(0.5, slider="brightness", octaves=1.6),
        "morph": jack(0.5),
        "harmonics": jack(0.5),
        "level": jack(1.0, full_rate=True),
        "engine": choice(tuple(ENGINES)),
        "decay": Control(0.6),
        "lpg_colour": Control(0.5),
        "attack": Control(0.006, 0.002, 10.0, "s"),
        "warmth": Control(0.5, slider="warmth", shift=0.5),
    }
    OUTPUTS: ClassVar = {"out": AUDIO, "aux": AUDIO}
    MOST = 12

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.notes: list[Note] = []
        self.leader: Note | None = None  # the note that the pitch input still bends
        self.level = Glide()

    def process(self) -> Outputs:
        level = self.level(self.ports["level"])
        if is_silent(level):
            self.notes, self.leader = [], None
            return 0.0, 0.0
        bends = self._strike() if "trigger" in self.patched else self._hold()
        if not self.notes:
            return 0.0, 0.0
        for note in self.notes[:-POLYPHONY]:
            note.release(BLOCK_SECONDS)
        # A steady level costs nothing, as every strand has a gain of its own to multiply.
        gain, contour = (level, 1.0) if isinstance(level, float) else (1.0, level)
        sides: list[Array | None] = [None, None] if "aux" in self.patched else [None]
        for note in self.notes:
            note.render(bends.get(note, note.pitch), gain, sides)
        self.notes = [note for note in self.notes if not note.finished]
        even, *rest = (0.0 if side is None else scale(side, contour) for side in sides)
        if not rest:
            return even, 0.0
        return add(even, rest[0]), add(scale(even, 0.6), scale(rest[0], 1.6))

    def _strike(self) -> dict[Note, Signal]:
        pitch, leader = self.ports["pitch"], self.leader
        if leader is not None and leader.held:
            leader.release(0.3)
        strikes = rises(self.ports["trigger"])[:2]
        if not strikes:
            if leader is None or leader.finished or _leap(leader.pitch, pitch) is not None:
                self.leader = None
                return {}
            if abs(value_at(pitch) - leader.colour.semitone) > 1.0:
                leader.recolour(leader.colour._replace(semitone=round(value_at(pitch))))
            return {leader: pitch}
        for sample in strikes:
            self._begin(
                sample,
                value_at(self.ports["attack"], sample),
                seconds=0.25 * exp2(8.0 * value_at(self.ports["decay"], sample)),
            )
        return {}

    def _hold(self) -> dict[Note, Signal]:
        pitch, leader = self.ports["pitch"], self.leader
        fade = max(self.knob("attack"), 0.03)
        if leader is None or not leader.held:
            self._begin(0, min(fade, 0.4), pitch_at=BLOCK - 1)
            return {}
        if round(self.knob("engine")) != leader.colour.engine:
            leader.release(ENGINE_CROSSFADE_SECONDS)
            self._begin(0, ENGINE_CROSSFADE_SECONDS, pitch_at=BLOCK - 1)
            return {}
        if (sample := _leap(leader.pitch, pitch)) is not None:
            leader.release(fade + sample / BLOCK * BLOCK_SECONDS)
            self._begin(sample, fade, pitch_at=BLOCK - 1)
            return {}
        leader.recolour(self._colour(BLOCK - 1))
        return {leader: pitch}

    def _begin(
        self, start: int, attack: float, seconds: float | None = None, pitch_at: int | None = None
    ) -> None:
        sample = start if pitch_at is None else pitch_at
        self.leader = Note(
            self._colour(sample),
            value_at(self.ports["pitch"], sample),
            self.dice,
            start=start,
            attack=attack,
            seconds=seconds,
            damping=2.0 * self.knob("lpg_colour"),
        )
        self.notes.append(self.leader)

    def _colour(self, sample: int) -> Colour:
        engine, pitch, harmonics, timbre, morph, warmth = [
            value if isinstance(value, float) else value_at(value, sample)
            for value in map(self.ports.__getitem__, COLOUR_CONTROLS)
        ]
        return Colour(
            round(engine),
            round(pitch),
            round(harmonics * SHADES) / SHADES,
            round(timbre * SHADES) / SHADES,
            round(morph * SHADES) / SHADES,
            round(warmth * SHADES) / SHADES,
        )


def _leap(before: float, pitch: Signal) -> int | None:
    """The sample at which the pitch jumps. Many jumps in one block are a sweep, not a leap."""
    if isinstance(pitch, float):
        return 0 if abs(pitch - before) > LEAP else None
    path = [before, *pitch.tolist()]
    leaps = [step for step in range(len(pitch)) if abs(path[step + 1] - path[step]) > LEAP]
    return leaps[0] * STEP if 0 < len(leaps) <= 2 else None
