"""The musical rules for emotions, phases and dreams, as CVs that any rack can patch."""

from typing import NamedTuple

from bardo_synth.dsp.chance import Dice, derive
from bardo_synth.dsp.exact import exp2
from bardo_synth.dsp.signals import clamp
from bardo_synth.scales import SCALE_NAMES
from bardo_synth.score.loop import LOOP_SECONDS
from bardo_synth.score.mapping import Target, apply_rows, default_targets
from bardo_synth.score.state import CRISIS, TERMINAL, Json, sources

STEPPED, BRISK, EASED = 1.0, 0.08, 0.025


class PhaseRule(NamedTuple):
    notes_passed: tuple[float, float]
    drone_voices: float
    bass: float
    note_length: float
    tail: float
    shade: float
    detune: float
    sparks_a_minute: float
    make_up: float


PHASE_RULES = (
    PhaseRule((0.40, 0.60), 4.0, 1.0, 0.0, 0.0, 0.0, 0.0, 9.0, 1.0),
    PhaseRule((0.25, 0.40), 4.0, 0.8, 0.0, 0.01, 0.1, 0.0, 5.0, 1.08),
    PhaseRule((0.15, 0.25), 2.6, 0.0, -0.1, -0.05, 0.22, 0.08, 2.0, 1.22),
    PhaseRule((0.09, 0.15), 2.0, 0.0, 0.08, 0.04, 0.4, 0.45, 0.4, 1.32),
    PhaseRule((0.04, 0.08), 1.0, 0.0, 0.2, 0.09, 0.8, 0.6, 0.1, 1.45),
)

# For each emotion: the engines that may carry the tune, and the one that answers it.
VOICES = (
    ((3, 0), 6),
    ((0, 4), 4),
    ((9,), 17),
    ((2,), 2),
    ((10, 12), 14),
    ((7, 16), 16),
    ((13,), 17),
    ((1, 5), 5),
)
DYING_VOICES = ((11,), 18)
IN_A_CRISIS = {
    "Lydian": "Mixolydian",
    "major pentatonic": "minor pentatonic",
    "Dorian": "Aeolian",
    "Aeolian": "Phrygian",
    "Phrygian": "In",
    "harmonic minor": "Phrygian",
}


class Temperament(NamedTuple):
    """What a Golem is born with and keeps, so that two of them never sound alike."""

    key: int
    pace: float
    colour: float
    voice: int

    @classmethod
    def of(cls, seed: int) -> "Temperament":
        dice = Dice(derive(seed, "temperament"))
        return cls(dice.below(12) - 5, 1.0 + 0.1 * dice.swing(), dice.swing(), dice.below(2))


class Arrangement:
    def __init__(self, snapshot: Json) -> None:
        state = snapshot["cortical_state"]
        self.signals = sources(state)
        self.own_rows = apply_rows(snapshot["rack"]["cv_map"], self.signals)
        self.mapped = default_targets(self.signals) | self.own_rows
        self.phase, self.regime = state["behavioral_phase"], state["regime"]
        self.rule = PHASE_RULES[self.phase]
        self.vitality = snapshot["vitality"]
        self.temperament = Temperament.of(snapshot["seed"])
        kinds = [entry["event"]["type"] for entry in snapshot["recent_events"]]
        self.cues_a_minute = kinds.count("prediction.resolved") * 60.0 / LOOP_SECONDS
        self.dream = clamp(self.cv("dream_mode"))
        self.emotion = round(clamp(self.cv("emotion_index"), 0.0, 7.0))
        self.energy = clamp(self.cv("event_density"))
        self.frailty = 1.0 - self.signals["CompositeVitality"]

    def cv(self, name: str) -> float:
        return self.mapped[name].value

    def targets(self) -> dict[str, Target]:
        """Every CV that the state sets. The rack's own rows have the last word."""
        groups = (
            (self._choices(), STEPPED),
            (self._time() | self._tone(), BRISK),
            (self._harmony() | self._layers() | self._space(), EASED),
        )
        ruled = {name: Target(value, alpha) for cvs, alpha in groups for name, value in cvs.items()}
        return self.mapped | ruled | self.own_rows

    def _choices(self) -> dict[str, float]:
        dying = self.phase == TERMINAL
        scale = "whole tone" if dying else SCALE_NAMES[self.emotion]
        if self.regime == CRISIS:
            scale = IN_A_CRISIS.get(scale, scale)
        pleasure = self.signals["Pleasure"]
        leads, answer = DYING_VOICES if dying else VOICES[self.emotion]
        root = 48.0 + (clamp(self.cv("root_pitch"), 36.0, 60.0) - 48.0) / 2.0
        return {
            "scale": float(SCALE_NAMES.index(scale)),
            "key": float(round(root) + self.temperament.key),
            "voice": float(leads[self.temperament.voice % len(leads)]),
            "second_voice": float(answer),
            "lift": 12.0 * ((pleasure > 0.55) - (pleasure < 0.2)),  # by octaves, to stay in key
        }

    def _time(self) -> dict[str, float]:
        signals, waking = self.signals, 1.0 - self.dream
        pace = exp2(0.8 * (signals["GasGwei"] - 0.25) - self.dream)
        beat = clamp(self.cv("clock_bpm"), 0.0, 60.0)
        pulse = (52.0 + 2.5 * beat) * (0.75 + 0.5 * self.energy) * self.temperament.pace
        fewest, most = self.rule.notes_passed
        attention = 0.25 + signals["ActiveCount"] + 0.5 * signals["PendingPredictions"]
        sparks = self.rule.sparks_a_minute * attention * (0.03 + 0.97 * waking)
        return {
            "clock_bpm": beat * pace,
            "pulse_bpm": pulse * pace,
            "note_chance": waking * (fewest + (most - fewest) * self.energy) + 0.4 * self.dream,
            "spark_chance": min(0.8, sparks / (20.0 + 0.8 * self.cues_a_minute)),
            "variation": 0.3 * signals["AttentionBreadth"] - 0.1,
            "swell_hz": exp2(-self.dream) / (45.0 - 30.0 * self.energy),
        }

    def _tone(self) -> dict[str, float]:
        light = 0.6 * self.cv("filter_brightness") + 0.7 * self.energy - 0.55
        light -= self.rule.shade + 0.35 * self.frailty
        return {
            "cutoff": 0.24 * light + 0.04,
            "brightness": 0.3 * light + 0.2 * (self.cv("harmonic_richness") - 0.5),
            "warmth": self.signals["Pleasure"] - 0.5,
            "colour": 0.22 * self.temperament.colour,
            "note_length": self.rule.note_length + 0.12 * (self.cv("sustain_time") - 0.5),
            "swell_depth": 0.3 + 0.7 * self.energy,
        }

    def _harmony(self) -> dict[str, float]:
        rightness = self.cv("harmonic_density") + 0.1 * (self.signals["AccuracyTrend"] - 0.5)
        doubt = clamp((0.78 - rightness) / 0.6)
        return {
            "resolve": clamp(0.75 * rightness - 0.05),
            "compass": 18.0 * clamp(self.vitality / 0.05 - 0.2),  # one pitch, at the very end
            "tension": 0.8 * doubt,
            "detune": clamp(self.rule.detune + 0.3 * doubt * doubt * doubt),
            "erosion": 1.0
            if self.phase == TERMINAL
            else clamp(2.2 * self.frailty - 0.75, 0.0, 0.7),
        }

    def _layers(self) -> dict[str, float]:
        breadth = self.signals["UniverseSize"]
        voices = min(self.rule.drone_voices, 2.2 + 3.2 * breadth, 5.2 - 4.0 * self.frailty)
        presence = [clamp(voices - place) for place in range(4)]
        # The voices that remain take up some of the room, so thinning is not mere fading.
        lift = 1.0 - 0.1 * (voices - 1.0)
        grit = 0.5 * self.cv("noise_level") + 0.25 * self.cv("noise_floor")
        return {
            **{f"drone_{place + 1}": lift * share for place, share in enumerate(presence)},
            "bass": self.rule.bass,
            "answer": clamp(0.2 + 1.4 * breadth - self.rule.shade),
            "murmur": self.dream * (0.6 + 0.4 * self.signals["FragmentsCaptured"]),
            "hiss": clamp(0.5 * self.cv("noise_floor") + max(0.0, self.rule.shade - 0.22) - 0.04),
            "crackle": clamp(grit + 0.25 * self.signals["Regime"]),
        }

    def _space(self) -> dict[str, float]:
        depth = self.cv("reverb_depth")
        # A thin or sombre arrangement is quieter already. Making some of that up keeps it heard.
        make_up = self.rule.make_up * (1.2 - 0.2 * self.energy - 0.2 * self.signals["Pleasure"])
        tail = self.rule.tail + 0.1 * (depth - 0.2) + 0.03 * self.frailty
        return {
            "tail": tail + self.dream * max(0.02, 0.12 - tail),
            "wash": 0.3 * (depth - 0.2) + 0.1 * self.cv("fog_density") + 0.2 * self.dream,
            "width": 0.55 + 0.75 * self.signals["Dominance"],
            "presence": (1.14 + 0.18 * self.signals["Dominance"] + 0.12 * self.dream) * make_up,
        }
