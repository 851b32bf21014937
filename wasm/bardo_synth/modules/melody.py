"""Modules that choose the notes of a tune."""

from typing import ClassVar

from bardo_synth.dsp.chance import MASK
from bardo_synth.dsp.signals import STEP, Schedule, rises, staircase, value_at
from bardo_synth.modules.base import CV, GATE, Control, Module, Outputs, choice, jack
from bardo_synth.scales import SCALE_NAMES, Scale, ScaleWalk, nearest
from bardo_synth.score.state import EMOTIONS

ROOT = Control(0.0, 0.0, 11.0, "semitones above C", whole=True, ceiling=127.0)
EROSION = Control(0.0)


def _heights() -> list[float]:
    """The pitch, from 0 to 1, for each value of a register's six newest bits.

    Binary weights would leap at random. These make a line that springs up and steps down.
    """
    heights = [0]
    for weight in (5, 6, 4, 3, 2, 1):
        heights += [height + weight for height in heights]
    return [height / heights[-1] for height in heights]


HEIGHTS = _heights()


class TuringMachine(Module):
    """A looping shift register, read as a melody."""

    INPUTS: ClassVar = {"clock": GATE}
    CONTROLS: ClassVar = {
        "change": Control(0.3),
        "length": Control(16.0, 2.0, 32.0, "steps", whole=True),
        "scale": Control(24.0, 0.0, 48.0, "semitones"),
    }
    OUTPUTS: ClassVar = {"cv_out": CV, "gate_out": GATE}

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.register = seed
        self.given: int | None = None
        self.waiting: int | None = None
        self.steps = 0
        self.gate = Schedule()

    def load(self, register: int) -> None:
        """Take up the Golem's register: at once at first, later when the phrase is over."""
        if self.given is None:
            self.register = register
        elif register != self.given:
            self.waiting = register
        self.given = register

    def process(self) -> Outputs:
        before, changes = self._semitones(), []
        for sample in rises(self.ports["clock"]):
            length = round(self.knob("length"))
            self._shift(length, value_at(self.ports["change"], sample))
            changes.append((sample, self._semitones()))
            if self.register >> (length - 1) & 1:
                self.gate.pulse(sample)
        return staircase(before, changes), self.gate.due()

    def _shift(self, length: int, change: float) -> None:
        if self.waiting is not None and self.steps % length == 0:
            self.register, self.waiting = self.waiting, None
        self.steps += 1
        # Flat near both ends, so that a little change still leaves a tune to recognise.
        edge = min(change, 1.0 - change)
        flips = 4.0 * edge * edge * edge if change < 0.5 else 1.0 - 4.0 * edge * edge * edge
        bit = (self.register >> (length - 1) & 1) ^ (self.dice.roll() < flips)
        self.register = (self.register << 1 | bit) & MASK

    def _semitones(self) -> float:
        return HEIGHTS[self.register & 63] * self.knob("scale")


class Quantizer(Module):
    """Snaps semitones above the root, or a MIDI pitch from 48 up, to a pitch in a scale."""

    CONTROLS: ClassVar = {
        "in": jack(0.0, -48.0, 120.0, unit="semitones"),
        "scale": choice(SCALE_NAMES),
        "root": ROOT,
        "octave": Control(0.0, -2.0, 2.0, whole=True),
        "resolve": Control(0.0),
        "erosion": EROSION,
    }
    OUTPUTS: ClassVar = {"out": CV, "trigger": GATE}
    RESTFUL = (0, 3, 4, 7)
    OPEN = (0, 7)  # all that is left at full resolve: a bass's thirds would be muddy

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.walk = ScaleWalk()
        self.trigger = Schedule()
        self.asked: tuple[float, Scale, int] | None = None
        self.pitch = 0.0
        self.resolving = False

    def process(self) -> Outputs:
        scale = self.walk.follow(round(self.knob("scale")), self.knob("erosion"))
        root = 60 + round(self.knob("root")) % 12 + 12 * round(self.knob("octave"))
        source = self.ports["in"]
        values = [source] if isinstance(source, float) else source.tolist()
        if self.asked is None:
            self._snap(values[0], scale, root)
        before, changes = self.pitch, []
        for step, value in enumerate(values):
            if (value, scale, root) != self.asked and self._snap(value, scale, root):
                changes.append((step * STEP, self.pitch))
                self.trigger.pulse(step * STEP)
        return staircase(before, changes), self.trigger.due()

    def _snap(self, value: float, scale: Scale, root: int) -> bool:
        """Whether the note changed."""
        if self.asked is None or round(value) != round(self.asked[0]):
            self.resolving = self.dice.roll() < self.knob("resolve")
        self.asked = value, scale, root
        if self.resolving:
            restful = self.OPEN if self.knob("resolve") == 1.0 else self.RESTFUL
            scale = tuple(note for note in scale if note in restful)
        if value >= 48.0:
            value -= 60 + root % 12
        before, self.pitch = self.pitch, float(root + nearest(scale, value))
        return self.pitch != before


# For each emotion: the weight of moving by -3 to +4 scale steps, and the notes it is drawn to.
GESTURES: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...] = (
    ((0, 2, 9, 0, 1, 1, 3, 3), (0, 11)),  # joy leaps up and steps down
    ((0, 1, 4, 7, 4, 1, 0, 0), (7,)),  # trust hovers
    ((1, 1, 8, 1, 4, 1, 1, 0), (0, 1)),  # fear falls from the flat second to the root
    ((8, 1, 1, 0, 1, 1, 8, 0), (6,)),  # surprise jumps a tritone
    ((0, 2, 12, 1, 0, 0, 0, 1), (3,)),  # sadness descends
    ((0, 0, 7, 2, 7, 0, 0, 0), (0, 1, 7, 8)),  # disgust worries at semitones
    ((4, 0, 0, 0, 10, 3, 0, 0), (11,)),  # anger climbs, then drops
    ((1, 1, 3, 0, 8, 3, 0, 0), (9,)),  # anticipation rises around the sixth
)


class MarkovMelody(Module):
    """A weighted walk in an emotion's scale, with that emotion's gesture."""

    INPUTS: ClassVar = {"clock": GATE}
    CONTROLS: ClassVar = {
        "emotion_index": choice(EMOTIONS),
        "transition_weight": Control(0.6),
        "register": Control(12.0, 0.0, 48.0, "semitones"),
        "root": ROOT,
        "scale": Control(-1.0, -1.0, 11.0, "scale, or -1 for the emotion's", whole=True),
        "erosion": EROSION,
    }
    OUTPUTS: ClassVar = {"pitch_out": CV, "trigger": GATE}
    SPAN = 17

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.walk = ScaleWalk()
        self.trigger = Schedule()
        self.note = 12

    def process(self) -> Outputs:
        emotion, index = round(self.knob("emotion_index")), round(self.knob("scale"))
        scale = self.walk.follow(emotion if index < 0 else index, self.knob("erosion"))
        floor = round(self.knob("register"))
        base = 48 + round(self.knob("root")) % 12 + floor
        before, changes = float(base + self.note), []
        for sample in rises(self.ports["clock"]):
            ladder = [n for n in range(self.SPAN + 1) if (floor + n) % 12 in scale]
            self.note = self._next(ladder, floor, emotion)
            changes.append((sample, float(base + self.note)))
            self.trigger.pulse(sample)
        return staircase(before, changes), self.trigger.due()

    def _next(self, ladder: list[int], floor: int, emotion: int) -> int:
        moves, favourites = GESTURES[emotion]
        rung = min(range(len(ladder)), key=lambda place: abs(ladder[place] - self.note))
        weight = self.knob("transition_weight")
        options, reach = [], 0.0
        for place, liking in enumerate(moves, rung - 3):
            if 0 <= place < len(ladder):
                drawn = 2.0 if (floor + ladder[place]) % 12 in favourites else 1.0
                reach += weight * liking * drawn + (1.0 - weight) + 1e-6
                options.append((reach, ladder[place]))
        draw = self.dice.roll() * reach
        return next(note for edge, note in options if draw <= edge)
