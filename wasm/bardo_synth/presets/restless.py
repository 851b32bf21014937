"""Presets that keep time of their own: an eager one and an anxious one."""

from bardo_synth.presets.sketch import Setting, Sketch
from bardo_synth.score.state import Json

MAJOR_PENTATONIC, PHRYGIAN = 1, 2
FEAR = 2


def thriving_market() -> Json:
    about = "Bright and eager: quick pentatonic chimes in open fifths."
    s = Sketch("thriving_market", about, "bright melodic rhythmic warm", level=0.85)
    key: Setting = [2, "cv/key"]
    s.add("beads", "BeadsGateGen", density=[0.42, ("cv/event_density", 0.3)], seed=0.4, jitter=0.2)
    s.add("loose", "ClockJitter", in_="beads/trigger", amount=0.15, bias=-0.05)
    chance: Setting = [0, "cv/note_chance"]
    s.tune("loose/out", chance, change=0.35, scale=MAJOR_PENTATONIC, lowest=-6, root=key)
    s.add(
        "shape",
        "StagesEnvelope",
        trigger="phrase/out",
        attack=0.03,
        decay=2,
        sustain=0.6,
        shape=0.2,
    )
    s.voice(
        "lead",
        0.6,
        engine=6,
        trigger="phrase/out",
        pitch="tune_note/out",
        morph=[0.5, "cv/colour"],
        harmonics=0.17,
        decay=[0.52, "cv/note_length"],
        attack=0.012,
    )
    s.chord(MAJOR_PENTATONIC, root=key, spread=1.25, rate=0.035)
    for number in (1, 2, 3):
        s.drone(number, 0.45, engine=4)
    s.add(
        "veil",
        "RipplesSvf",
        in_=[("lead/out", 0.6), ("drone_1/out", 0.26)],
        base_cutoff=1200,
        base_resonance=0.25,
        mode=0.1,
        cutoff=["cv/cutoff", ("shape/out", 0.14)],
    )
    s.sparks(MAJOR_PENTATONIC, key)
    s.room(
        in_l=["veil/out", ("drone_2/out", 0.17), ("spark/out", 0.1)],
        in_r=["veil/out", ("drone_3/out", 0.15), ("spark/out", 0.3)],
        time=0.7,
        diffusion=0.65,
        damping=0.4,
        mix=0.35,
    )
    return s.rack()


def anxious_volatile() -> Json:
    about = "Tense and clipped: two Phrygian lines on stiff strings, worried into grains."
    s = Sketch("anxious_volatile", about, "dark dense rhythmic cold", level=0.95)
    key: Setting = [4, "cv/key"]
    s.add("beads", "BeadsGateGen", density=[0.57, ("cv/event_density", 0.3)], seed=0.6, jitter=0.4)
    s.add("loose", "ClockJitter", in_="beads/trigger", amount=0.35, bias=-0.1, mode=2)
    chance: Setting = [0, ("cv/note_chance", 0.8)]
    s.tune("loose/out", chance, change=0.45, scale=PHRYGIAN, lowest=-6, root=key)
    s.add(
        "shape",
        "StagesEnvelope",
        trigger="phrase/out",
        attack=0.01,
        decay=0.8,
        sustain=0,
        shape=0.8,
    )
    s.voice(
        "lead",
        0.7,
        engine=13,
        trigger="phrase/out",
        pitch="tune_note/out",
        morph=[0.4, "cv/colour"],
        decay=[0.38, "cv/note_length"],
        attack=0.004,
    )
    s.add(
        "reply",
        "ProbabilityGate",
        in_="gate/gamma_clock",
        probability=[0, ("cv/note_chance", 0.5)],
        length=23,
    )
    s.add(
        "counter",
        "MarkovMelody",
        clock="reply/out",
        emotion_index=FEAR,
        transition_weight=0.6,
        register=0,
        root=key,
        erosion="cv/erosion",
    )
    s.voice(
        "answer",
        0.5,
        engine=9,
        trigger="reply/out",
        pitch="counter/pitch_out",
        level="cv/answer",
        decay=0.5,
        attack=0.15,
    )
    s.chord(PHRYGIAN, root=key, spread=1, rate=0.04, tension=[0.3, "cv/tension"])
    s.drone(1, 0.65, harmonics=0.9)
    s.drone(3, 0.5, harmonics=0.9, level=[0.3, "cv/drone_3"])
    s.add("crackle", "NoiseSource", mode=2, density=("cv/crackle", 0.1), level="cv/crackle")
    s.add(
        "veil",
        "RipplesSvf",
        in_=[("lead/out", 0.9), ("drone_1/out", 0.3), ("crackle/out", 0.3)],
        base_cutoff=1800,
        base_resonance=0.55,
        mode=0.2,
        cutoff=["cv/cutoff", ("shape/out", 0.08)],
    )
    s.add(
        "cloud",
        "CloudsGranular",
        in_l=["veil/out", ("answer/out", 0.35)],
        in_r=["veil/out", ("drone_3/out", 0.16)],
        density=0.7,
        texture=0.3,
        size=0.45,
        position=0.15,
        dry_wet=0.3,
        stereo_spread=1,
    )
    s.room(in_l="cloud/out_l", in_r="cloud/out_r", time=0.66, damping=0.4, mix=0.28)
    return s.rack()
