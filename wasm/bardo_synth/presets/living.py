"""Presets that carry a tune."""

from bardo_synth.presets.sketch import Setting, Sketch
from bardo_synth.score.state import Json

FELT: Setting = "cv/scale"
MAJOR_PENTATONIC, PHRYGIAN = 1, 2
FEAR = 2


def ambient_default() -> Json:
    about = "A tune, an answer and a bass that loop at 17, 23 and 31 steps, over a breathing chord."
    s = Sketch("ambient_default", about, "ambient melodic warm", level=0.64)
    s.add("loose", "ClockJitter", in_="gate/pulse", amount=0.08, mode=2)
    s.add(
        "phrase", "ProbabilityGate", in_="loose/out", probability=[0, "cv/note_chance"], length=17
    )
    s.add(
        "tune",
        "TuringMachine",
        clock="phrase/out",
        change=[0.3, "cv/variation"],
        length=16,
        scale=24,
    )
    s.quantizer("tune_note", [-4, "tune/cv_out"], FELT)
    s.add("waver", "LFO", frequency=0.19)
    s.add("drift", "VCA", in_=("waver/out", 0.3), cv="cv/dream_mode")
    s.voice(
        "lead",
        0.45,
        engine="cv/voice",
        trigger="phrase/out",
        pitch=["tune_note/out", "drift/out"],
        decay=[0.6, "cv/note_length"],
        morph=[0.45, "cv/colour"],
        harmonics=0.3,
        attack=[0.02, ("cv/dream_mode", 0.4)],
    )

    s.add(
        "reply",
        "ProbabilityGate",
        in_="gate/gamma_clock",
        probability=[0, ("cv/note_chance", 0.3)],
        length=23,
    )
    s.add(
        "counter",
        "MarkovMelody",
        clock="reply/out",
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
        trigger="reply/out",
        pitch="counter/pitch_out",
        level="cv/answer",
        decay=[0.62, "cv/note_length"],
        morph=0.25,
        harmonics=0.05,
        attack=0.5,
    )

    s.add("tread", "ProbabilityGate", in_="gate/pulse", probability=0.1, length=31)
    s.add("walk", "TuringMachine", clock="tread/out", change=0.2, length=5, scale=14)
    s.quantizer("walk_note", [-2, "walk/cv_out"], FELT, octave=-2, resolve=1)
    s.voice(
        "bass",
        0.4,
        trigger="tread/out",
        pitch="walk_note/out",
        level="cv/bass",
        decay=0.66,
        harmonics=0.1,
        morph=0.1,
        attack=0.12,
    )

    s.chord([0, FELT], spread=1.5, rate=0.02)
    for number in (1, 2, 3, 4):
        s.drone(number, 0.62 - 0.04 * number)
    s.add(
        "murmur", "PlaitsOscillator", engine=8, pitch="chord/out_2", level="cv/murmur", attack=2.5
    )
    s.swell()
    for name, hours in (("tide", 2), ("weather", 3), ("season", 5)):
        s.add(name, "LFO", frequency=round(1 / (3600 * hours), 7))
    s.add("hiss", "NoiseSource", mode=1, level="cv/hiss")
    s.add("crackle", "NoiseSource", mode=2, density=("cv/crackle", 0.05), level="cv/crackle")
    s.add(
        "veil",
        "RipplesSvf",
        in_=[
            ("drone_1/out", 0.3),
            ("drone_2/out", 0.2),
            ("drone_3/out", 0.16),
            ("bass/out", 0.4),
        ],
        base_cutoff=800,
        base_resonance=0.35,
        mode=0.1,
        cutoff=["cv/cutoff", ("swell/out", 0.13), ("tide/out", 0.03)],
    )
    s.sparks(FELT)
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
        in_l=[
            "cloud/out_l",
            "veil/out",
            ("drone_4/out", 0.1),
            ("murmur/out", 0.1),
            ("hiss/out", 0.05),
        ],
        in_r=["cloud/out_r", "veil/out", ("murmur/aux", 0.1), ("crackle/out", 0.12)],
        time=[0.83, ("weather/out", 0.015)],
        diffusion=0.85,
        damping=0.5,
        mix=0.42,
    )
    s.patch(("season/out", 0.15), "lead/harmonics")
    return s.rack()


def thriving_market() -> Json:
    about = "Bright and eager: quick pentatonic chimes in open fifths."
    s = Sketch("thriving_market", about, "bright melodic rhythmic warm", level=0.85)
    key: Setting = [2, "cv/key"]
    s.add("beads", "BeadsGateGen", density=[0.42, ("cv/event_density", 0.3)], seed=0.4, jitter=0.2)
    s.add("loose", "ClockJitter", in_="beads/trigger", amount=0.15, bias=-0.05)
    s.add(
        "phrase", "ProbabilityGate", in_="loose/out", probability=[0, "cv/note_chance"], length=17
    )
    s.add(
        "tune",
        "TuringMachine",
        clock="phrase/out",
        change=[0.35, "cv/variation"],
        length=16,
        scale=24,
    )
    s.quantizer("tune_note", [-6, "tune/cv_out"], MAJOR_PENTATONIC, root=key)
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
    s.add(
        "phrase",
        "ProbabilityGate",
        in_="loose/out",
        probability=[0, ("cv/note_chance", 0.8)],
        length=17,
    )
    s.add(
        "tune",
        "TuringMachine",
        clock="phrase/out",
        change=[0.45, "cv/variation"],
        length=16,
        scale=24,
    )
    s.quantizer("tune_note", [-6, "tune/cv_out"], PHRYGIAN, root=key, resolve=("cv/resolve", 0.5))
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
