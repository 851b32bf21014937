"""Feeling: outcomes move PAD, and PAD moves risk and attention."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import hypot, sqrt, tanh

from apps.golems.mind.protocol.terms import (
    DAY,
    HOUR,
    MINUTE,
    OCTANTS,
    Emotion,
    Pad,
    Risk,
    clamp,
    pull,
    rounded,
)

TEMPERAMENTS: dict[Risk, Pad] = {
    "cautious": Pad(-0.1, 0.1, -0.2),
    "balanced": Pad(0.0, 0.0, 0.0),
    "aggressive": Pad(0.1, 0.3, 0.2),
}

_EMOTION_OF = {octant: emotion for emotion, octant in OCTANTS.items()}

# What an emotion does to a stake when it is mild, moderate and intense.
_RISK: dict[Emotion, tuple[float, float, float]] = {
    "fear": (0.9, 0.8, 0.6),
    "sadness": (0.9, 0.8, 0.6),
    "anger": (1.05, 1.1, 1.15),
    "surprise": (0.9, 0.9, 0.9),
}
_HALF_LIVES = (45 * MINUTE, 25 * MINUTE, 1.5 * HOUR)
_BARS = {True: -0.08, False: 0.08}
_LEAST_HOLD = 20 * MINUTE


@lru_cache(maxsize=64)
def _rates(seconds: int) -> tuple[tuple[float, ...], float, float]:
    attacks = tuple(pull(seconds, half_life) for half_life in _HALF_LIVES)
    return attacks, pull(seconds, DAY / 2), pull(seconds, 4 * MINUTE)


@dataclass(slots=True)
class Axis:
    """One axis, judged against its own last day: the same news thrills less each time."""

    signal: float = 0.0
    mean: float = 0.0
    variance: float = 0.002
    emotion: float = 0.0
    mood: float = 0.0

    def feel(self, value: float, attack: float, habit: float, onset: float, drift: float) -> float:
        """Each rate is how far one layer moves this tick. Returns this axis's part in PAD."""
        self.signal += attack * (value - self.signal)
        distance = self.signal - self.mean
        self.mean += habit * distance
        self.variance += habit * (distance * distance - self.variance)
        self.emotion += onset * (tanh(1.5 * distance / sqrt(self.variance + 1e-6)) - self.emotion)
        self.mood += drift * (self.emotion - self.mood)
        return 0.5 * self.mood + 0.25 * self.emotion


@dataclass(slots=True)
class Affect:
    temperament: Pad
    axes: tuple[Axis, Axis, Axis] = field(default_factory=lambda: (Axis(), Axis(), Axis()))
    pad: Pad = field(default_factory=Pad)
    emotion: Emotion = "anticipation"
    emotion_since: int = 0
    caught: Pad = field(default_factory=Pad)  # from its clade

    def feel(
        self, appraisal: Pad, seconds: int, age: int, mood_hours: float, vitality: float
    ) -> None:
        """Take in one tick's outcomes. Frailty weighs on pleasure and dominance besides."""
        frailty, nature, caught = 0.15 * (1 - vitality), self.temperament, self.caught
        attacks, habit, onset = _rates(seconds)
        habit = max(habit, seconds / (age + HOUR))
        drift = min(1.0, seconds / (mood_hours * HOUR))
        pleasure, arousal, dominance = [
            axis.feel(value, attack, habit, onset, drift)
            for axis, value, attack in zip(self.axes, appraisal, attacks, strict=True)
        ]
        pleasure += 0.25 * nature.pleasure + caught.pleasure - frailty
        arousal += 0.25 * nature.arousal + caught.arousal
        dominance += 0.25 * nature.dominance + caught.dominance - frailty
        self.pad = Pad(
            rounded(clamp(pleasure, -1, 1), 1_000),
            rounded(clamp(arousal, -1, 1), 1_000),
            rounded(clamp(dominance, -1, 1), 1_000),
        )

    def jolt(self, pleasure: float = 0.0, arousal: float = 0.0, dominance: float = 0.0) -> None:
        """Something happened that is felt at once, and that lingers in the mood."""
        for axis, push in zip(self.axes, (pleasure, arousal, dominance), strict=True):
            axis.emotion = clamp(axis.emotion + push, -1, 1)
            axis.mood = clamp(axis.mood + push / 2, -1, 1)

    def rename(self, age: int) -> Emotion | None:
        """Name the emotion afresh. If the name changed, return the old one."""
        if age - self.emotion_since < _LEAST_HOLD:
            return None
        previous = self.emotion
        held, (pleasure, arousal, dominance) = OCTANTS[previous], self.pad
        # An axis must cross well past zero to count as having turned.
        octant = (pleasure > _BARS[held[0]], arousal > _BARS[held[1]], dominance > _BARS[held[2]])
        if octant == held:
            return None
        self.emotion, self.emotion_since = _EMOTION_OF[octant], age
        return previous

    @property
    def mood(self) -> Pad:
        return Pad(*(round(axis.mood, 3) for axis in self.axes))

    @property
    def risk_factor(self) -> float:
        intensity = hypot(*self.pad)
        return _RISK.get(self.emotion, (1.0, 1.0, 1.0))[(intensity > 0.35) + (intensity > 0.6)]

    @property
    def threshold_factor(self) -> float:
        """Anxiety makes it think sooner, and ease later."""
        pleasure, arousal, _ = self.pad
        factor = 1 - 0.2 * abs(arousal)
        if pleasure < -0.3 and arousal > 0.3:
            return factor * 0.8
        return factor * 1.1 if pleasure > 0.3 and arousal < -0.2 else factor
