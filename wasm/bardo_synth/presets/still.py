"""Presets that hardly move."""

from bardo_synth.presets.sketch import Sketch
from bardo_synth.score.state import Json

WHOLE_TONE = 3


def minimal_drone() -> Json:
    about = "Two voices beating slowly, under upper voices that change one at a time."
    s = Sketch("minimal_drone", about, "drone still sparse warm", level=0.78)
    s.chord([0, "cv/scale"], spread=1.5, rate=0.16)
    s.add(
        "shape", "StagesEnvelope", gate="gate/always", attack=2, decay=30, sustain=0.9, shape=-0.5
    )
    s.voice("low", 0.4, pitch="chord/out_1", morph=0.3, harmonics=0.2, level="shape/out", attack=4)
    s.voice(
        "beat",
        0.6,
        pitch=[12.15, "chord/out_1"],
        morph=0.3,
        harmonics=0.2,
        level="shape/out",
        attack=4,
    )
    s.drone(2, 0.35)
    s.drone(3, 0.3, level=[0.35, "cv/drone_3"])
    s.drone(4, 0.25, pitch=[12, "chord/out_4"], level=[0.6, ("cv/drone_4", 0.4)], attack=1.5)
    s.swell()
    s.add(
        "veil",
        "RipplesSvf",
        in_=[("low/out", 0.22), ("beat/out", 0.18), ("drone_2/out", 0.16)],
        base_cutoff=1100,
        base_resonance=0.5,
        cutoff=["cv/cutoff", ("swell/out", 0.15)],
    )
    s.room(
        in_l=["veil/out", ("drone_3/out", 0.25)],
        in_r=["veil/out", ("drone_4/out", 0.2)],
        time=0.85,
        diffusion=0.7,
        damping=0.6,
        mix=0.5,
    )
    return s.rack()


def granular_texture() -> Json:
    about = "Wind through a pipe, broken into grains. Arousal thickens it and pleasure lifts it."
    s = Sketch("granular_texture", about, "ambient dense dream", level=0.75)
    s.chord([0, "cv/scale"], spread=1.75, rate=0.1)
    s.drone(1, 0.5, engine=15, harmonics=[0.3, "cv/hiss"])
    s.drone(3, 0.5, engine=15, harmonics=[0.4, "cv/crackle"], level=[0.4, "cv/drone_3"])
    s.add("rare", "ProbabilityGate", in_="gate/pulse", probability=[0.06, ("cv/note_chance", 0.15)])
    s.add("tune", "TuringMachine", clock="rare/out", change=[0.3, "cv/variation"], scale=19)
    s.quantizer("tune_note", "tune/cv_out", "cv/scale")
    s.voice(
        "spark",
        0.4,
        engine=10,
        trigger=["rare/out", "gate/trade_event"],
        pitch="tune_note/out",
        decay=0.5,
        harmonics=0.2,
    )
    s.add(
        "cloud",
        "CloudsGranular",
        in_l=[("drone_1/out", 0.4), ("drone_3/out", 0.3), ("spark/out", 0.6)],
        position=0.5,
        size=0.5,
        density=[0.35, ("cv/event_density", 0.45)],
        texture=[0.6, ("cv/dream_mode", 0.4)],
        pitch="cv/lift",
        dry_wet=0.7,
        stereo_spread=1,
    )
    s.room(in_l="cloud/out_l", in_r="cloud/out_r", time=0.8, mix=0.45)
    return s.rack()


def deep_dream() -> Json:
    about = "Whole tones adrift in a very large room. Each hypothesis of a dream adds a note."
    s = Sketch("deep_dream", about, "dream ambient sparse dark", level=0.85)
    s.add(
        "phrase",
        "ProbabilityGate",
        in_="gate/pulse",
        probability=[0.07, ("cv/note_chance", 0.3)],
        length=17,
    )
    cues = ["phrase/out", "gate/dream_thought"]
    s.add(
        "tune", "TuringMachine", clock=[*cues], change=[0.25, "cv/variation"], length=16, scale=16
    )
    s.quantizer("tune_note", "tune/cv_out", WHOLE_TONE, resolve=("cv/resolve", 0.5))
    s.add("drift", "LFO", frequency=0.003)
    s.voice(
        "lead",
        0.3,
        engine=5,
        trigger=[*cues],
        pitch=["tune_note/out", ("drift/out", 0.2)],
        morph=[0.5, "cv/colour"],
        decay=[0.72, "cv/note_length"],
        attack=0.5,
    )
    s.chord(WHOLE_TONE, spread=1.5, rate=0.015, glide=0.4)
    s.drone(1, 0.4, engine=5)
    s.drone(3, 0.3, engine=5, level=[0.3, ("cv/drone_3", 0.7)])
    s.add(
        "murmur",
        "PlaitsOscillator",
        engine=8,
        pitch="chord/out_2",
        level=[0.6, ("cv/murmur", 0.4)],
        attack=2.5,
    )
    s.add(
        "cloud",
        "CloudsGranular",
        in_l=[("lead/out", 0.65), ("murmur/out", 0.16)],
        in_r=[("lead/aux", 0.6), ("drone_3/out", 0.2)],
        freeze="gate/dream_gate",
        position=0.35,
        size=0.9,
        density=0.35,
        texture=0.9,
        pitch=12,
        dry_wet=0.25,
        stereo_spread=1,
    )
    s.room(
        in_l=["cloud/out_l", ("drone_1/out", 0.24)],
        in_r=["cloud/out_r", ("drone_1/aux", 0.24)],
        time=0.92,
        diffusion=0.8,
        damping=0.7,
        mix=0.6,
    )
    return s.rack()
