"""The part of the song that the mind owns: the sequencer's register and the event loop."""

from dataclasses import dataclass, field

from apps.golems.mind.protocol.cortex import SongEvent, TimedEvent
from apps.golems.mind.protocol.randomness import Dice

LOOP_TICKS = 30

_REGISTER_BITS = 32
_TUNE_LENGTH = 16

Sound = tuple[str, dict[str, bool | int | float]]


@dataclass(slots=True)
class Song:
    seed: int
    dice: Dice
    register: int
    beats: list[list[Sound]] = field(default_factory=lambda: [[]])  # a tick each, newest last
    dreaming_at_start: bool = False

    def begin_beat(self, change: float) -> None:
        """Step the register. With chance `change`, the note that comes round again is altered."""
        returning = (self.register >> (_TUNE_LENGTH - 1)) & 1
        bit = returning ^ (self.dice.roll() < change)
        self.register = (self.register << 1 | bit) % 2**_REGISTER_BITS
        self.beats.append([])
        if len(self.beats) > LOOP_TICKS:
            for kind, _ in self.beats.pop(0):
                if kind in ("dream.start", "dream.complete"):
                    self.dreaming_at_start = kind == "dream.start"

    def hear(self, kind: str, **payload: bool | int | float) -> None:
        self.beats[-1].append((kind, payload))

    def loop(self) -> tuple[TimedEvent, ...]:
        """Each tick takes a second, and its events are spread across that second in order."""
        return tuple(
            TimedEvent(
                relative_time_seconds=round(second + place / len(beat), 3),
                event=SongEvent(type=kind, payload=payload),
            )
            for second, beat in enumerate(self.beats, start=-len(self.beats))
            for place, (kind, payload) in enumerate(beat)
        )
