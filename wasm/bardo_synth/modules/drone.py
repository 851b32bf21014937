from math import floor
from typing import ClassVar

import numpy as np

from bardo_synth.dsp.signals import BLOCK_SECONDS, STEP_ENDS, Schedule, Signal
from bardo_synth.modules.base import CV, GATE, Control, Module, Outputs
from bardo_synth.modules.melody import EROSION, ROOT
from bardo_synth.scales import SCALE_NAMES, Scale, ScaleWalk

# How rough each interval sounds, from the unison to the major seventh.
ROUGHNESS = (0.3, 1.0, 0.45, 0.2, 0.12, 0.15, 0.75, 0.0, 0.3, 0.15, 0.4, 0.7)
LOWEST_UPPER_VOICE = 52
CENTS_ASTRAY = (0.0, 22.0, -30.0, 38.0)


class PolyDrone(Module):
    """A four-note chord over a held root. One voice moves at a time."""

    CONTROLS: ClassVar = {
        "root": ROOT,
        "emotion_index": Control(1.0, 0.0, 11.0, whole=True, choices=SCALE_NAMES),
        "spread": Control(1.5, 0.0, 2.0, "octaves"),
        "rate": Control(0.02, 0.0, 1.0, slider="motion", octaves=1.5),
        "tension": Control(0.0),
        "detune": Control(0.0),
        "glide": Control(0.0, 0.0, 80.0, "s a semitone"),
        "erosion": EROSION,
    }
    OUTPUTS: ClassVar = {"out_1": CV, "out_2": CV, "out_3": CV, "out_4": CV, "trigger": GATE}
    MOVES_A_SECOND = 2.4  # at a rate of 1; three moves make a new chord

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.walk = ScaleWalk()
        self.trigger = Schedule()
        self.chord: list[int] = []
        self.sounding: list[float] = []
        self.setting: tuple[Scale, int, float] | None = None
        self.progress = 0.3
        self.turn = self.dice.below(3)

    def process(self) -> Outputs:
        scale = self.walk.follow(round(self.knob("emotion_index")), self.knob("erosion"))
        root = round(self.knob("root"))
        root = 48 + root if root < 12 else root
        spread = round(self.knob("spread") * 4.0) / 4.0
        if self.setting != (scale, root, spread):
            self._settle(scale, root, spread)
        self.progress += self.knob("rate") * self.MOVES_A_SECOND * BLOCK_SECONDS
        if self.progress >= 1.0:
            self.progress -= 1.0
            self.turn += 1
            self._move(1 + self.turn % 3, scale, spread, restless=True)
        detune, glide = self.knob("detune") / 100.0, self.knob("glide")
        pitches = [
            self._approach(voice, glide) + detune * cents
            for voice, cents in enumerate(CENTS_ASTRAY)
        ]
        return (*pitches, self.trigger.due())

    def _settle(self, scale: Scale, root: int, spread: float) -> None:
        """Move only the voices that no longer fit."""
        respread = self.setting is None or self.setting[2] != spread
        self.setting = scale, root, spread
        self.chord = [root, *(self.chord[1:] or [root] * 3)]
        for voice in (1, 2, 3):
            pitch = self.chord[voice]
            if respread or pitch <= root or (pitch - root) % 12 not in scale:
                self._move(voice, scale, spread, restless=False)
        self.sounding = self.sounding or [float(pitch) for pitch in self.chord]

    def _move(self, voice: int, scale: Scale, spread: float, *, restless: bool) -> None:
        root, now = self.chord[0], self.chord[voice]
        lowest = max(root + 3, LOWEST_UPPER_VOICE) + round((voice - 1) * spread * 4.0)
        others = self.chord[:voice] + self.chord[voice + 1 :]
        wanted = 2.4 * self.knob("tension")

        def cost(pitch: int) -> float:
            roughness = flaws = 0.0
            for other in others:
                distance = abs(pitch - other)
                roughness += ROUGHNESS[distance % 12] * (1.6 if distance < 3 else 1.0)
                muddy = distance < 5 and min(pitch, other) < 57
                flaws += 2.0 * (distance == 0) + 0.8 * muddy
            flaws += 0.6 * (restless and pitch == now)
            return abs(roughness - wanted) + flaws + 0.3 * self.dice.roll()

        options = [pitch for pitch in range(lowest, lowest + 9) if (pitch - root) % 12 in scale]
        self.chord[voice] = min(options or [root + 12], key=cost)

    def _approach(self, voice: int, glide: float) -> Signal:
        before, target = self.sounding[voice], float(self.chord[voice])
        if before == target:
            return target
        path: Signal = target
        after = target
        if glide >= 0.05:
            reach = STEP_ENDS * (BLOCK_SECONDS / glide)
            path = before + np.maximum(np.minimum(target - before, reach), -reach)
            after = target if abs(target - before) <= reach[-1] else float(path[-1])
        self.sounding[voice] = after
        if floor(after) != floor(before):
            self.trigger.pulse(0)
        return path
