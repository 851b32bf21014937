"""The rack that every Golem starts with, layer by layer."""

from bardo_synth.presets.sketch import Sketch, Source
from bardo_synth.score.state import Json

FELT = "cv/scale"


def ambient_default() -> Json:
    about = "A tune, an answer and a bass that loop at 17, 23 and 31 steps, over a breathing chord."
    s = Sketch("ambient_default", about, "ambient melodic warm", level=0.64)
    for name, hours in (("tide", 2), ("weather", 3), ("season", 5)):
        s.add(name, "LFO", frequency=round(1 / (3600 * hours), 7))
    _tune(s)
    _answer(s)
    _bass(s)
    _drone(s)
    s.sparks(FELT)
    s.add("hiss", "NoiseSource", mode=1, level="cv/hiss")
    s.add("crackle", "NoiseSource", mode=2, density=("cv/crackle", 0.05), level="cv/crackle")
    s.add(
        "cloud",
        "CloudsGranular",
        in_l=[("lead/out", 0.9), ("answer/out", 0.2), ("spark/out", 0.4)],
        in_r=[("lead/aux", 0.7), ("answer/out", 0.45), ("spark/out", 0.15)],
        dry_wet=0.25,
        density=0.4,
        position=0.4,
        size=0.8,
        texture=1,
        stereo_spread=1,
    )
    s.room(
        in_l=["cloud/out_l", "veil/out", ("drone_4/out", 0.1), ("hiss/out", 0.05)],
        in_r=["cloud/out_r", "veil/out", ("murmur/out", 0.16), ("crackle/out", 0.12)],
        time=[0.83, ("weather/out", 0.015)],
        diffusion=0.85,
        damping=0.6,
        mix=0.42,
    )
    return s.rack()


def _tune(s: Sketch) -> None:
    s.add("loose", "ClockJitter", in_="gate/pulse", amount=0.08, mode=2)
    s.tune("loose/out", chance=[0, "cv/note_chance"], change=0.3, scale=FELT, lowest=-4)
    s.add("drift", "LFO", frequency=0.19, depth=("cv/dream_mode", 0.3))
    s.voice(
        "lead",
        0.45,
        engine="cv/voice",
        trigger="phrase/out",
        pitch=["tune_note/out", "drift/out"],
        decay=[0.6, "cv/note_length"],
        morph=[0.45, "cv/colour"],
        harmonics=[0.3, ("season/out", 0.15)],
        attack=[0.02, ("cv/dream_mode", 0.4)],
    )


def _answer(s: Sketch) -> None:
    """Slow and low, on the Golem's own heartbeats, changes of mood and dream thoughts."""
    chance: Source = ("cv/note_chance", 0.3)
    s.add("reply", "ProbabilityGate", in_="gate/gamma_clock", probability=[0, chance], length=23)
    cues = ["reply/out", "gate/emotion_shift", "gate/dream_thought"]
    s.add(
        "counter",
        "MarkovMelody",
        clock=[*cues],
        emotion_index="cv/emotion_index",
        transition_weight=0.8,
        register=2,
        root="cv/key",
        scale=[0, FELT],
        erosion="cv/erosion",
    )
    s.voice(
        "answer",
        0.4,
        engine="cv/second_voice",
        trigger="counter/trigger",
        pitch="counter/pitch_out",
        level="cv/answer",
        decay=[0.62, "cv/note_length"],
        morph=0.25,
        harmonics=0.05,
        attack=0.5,
    )


def _bass(s: Sketch) -> None:
    s.add("tread", "ProbabilityGate", in_="gate/pulse", probability=0.1, length=31)
    cues = ["tread/out", "gate/liquidation_event", "gate/phase_transition"]
    s.add("walk", "TuringMachine", clock=[*cues], change=0.2, length=5, scale=14)
    s.quantizer("walk_note", [-2, "walk/cv_out"], FELT, octave=-2, resolve=1)
    s.voice(
        "bass",
        0.4,
        trigger=[*cues],
        pitch="walk_note/out",
        level="cv/bass",
        decay=0.66,
        harmonics=0.1,
        morph=0.1,
        attack=0.12,
    )


def _drone(s: Sketch) -> None:
    s.chord([0, FELT], spread=1.5, rate=0.02)
    for number, timbre in enumerate((0.62, 0.56, 0.5, 0.44), 1):
        s.drone(number, timbre)
    s.add("murmur", "PlaitsOscillator", engine=8, pitch="chord/out_2", level="cv/murmur", attack=2)
    s.swell()
    s.add(
        "veil",
        "RipplesSvf",
        in_=[("drone_1/out", 0.28), ("drone_2/out", 0.2), ("drone_3/out", 0.16), ("bass/out", 0.4)],
        base_cutoff=800,
        base_resonance=0.35,
        mode=0.1,
        cutoff=["cv/cutoff", ("swell/out", 0.13), ("tide/out", 0.03)],
    )
