"""The presets of birth and death."""

from bardo_synth.presets.sketch import Sketch
from bardo_synth.presets.still import WHOLE_TONE
from bardo_synth.score.state import Json


def emergence(scale: int = 0) -> Json:
    about = "One low sine. A chord has gathered by the fifth minute, and a tune by the eighth."
    s = Sketch("emergence", about, "ambient drone sparse", level=0.7)
    s.quantizer("home", 0, scale, octave=-1)
    s.add(
        "sine",
        "PlaitsOscillator",
        pitch="home/out",
        timbre=[0, ("cv/growth_3", 0.4)],
        harmonics=0,
        level="cv/dawn",
        attack=4,
    )
    s.voice("octave", 0.12, pitch=[12, "home/out"], harmonics=0.3, level="cv/growth_2", attack=4)
    s.voice(
        "twelfth", 0.08, pitch=[19.02, "home/out"], harmonics=0.25, level="cv/growth_3", attack=4
    )
    s.chord(scale, spread=1.5, rate=0.005)
    s.drone(3, 0.3, level="cv/growth_4")
    s.add("beads", "BeadsGateGen", density=[0.1, ("cv/event_density", 0.04)], seed=0.2, jitter=0.6)
    s.add(
        "phrase",
        "ProbabilityGate",
        in_="gate/pulse",
        probability=[0, ("cv/growth_melody", 0.3)],
        length=17,
    )
    cues = ["phrase/out", "beads/trigger"]
    s.add("tune", "TuringMachine", clock=[*cues], change=0.3, scale=19)
    s.quantizer("tune_note", "tune/cv_out", scale, resolve=0.7)
    s.voice(
        "lead",
        0.3,
        engine=10,
        trigger=[*cues],
        pitch="tune_note/out",
        level="cv/growth_sparks",
        harmonics=0.1,
        decay=0.6,
        attack=0.03,
    )
    s.room(
        in_l=[
            ("sine/out", 0.33),
            ("octave/out", 0.3),
            ("twelfth/out", 0.1),
            ("lead/out", 0.5),
            ("drone_3/out", 0.2),
        ],
        in_r=[("sine/out", 0.33), ("octave/aux", 0.2), ("twelfth/out", 0.25), ("lead/aux", 0.5)],
        time=0.8,
        diffusion=0.65,
        mix=[0.03, ("cv/growth_sparks", 0.45)],
    )
    return s.rack()


def terminal_requiem() -> Json:
    about = "Dust striking whole-tone resonators, in a room that never clears. Death wears it away."
    s = Sketch("terminal_requiem", about, "terminal dark sparse cold still", level=0.6)
    s.quantizer("home", 0, WHOLE_TONE, root=[6, "cv/key"])
    s.add(
        "dust",
        "PlaitsOscillator",
        engine=11,
        pitch="home/out",
        timbre=[0, ("cv/remains", 0.36)],
        morph=0.75,
        harmonics=0.3,
        level="cv/ebb",
        attack=4,
    )
    s.add("rare", "ProbabilityGate", in_="gate/pulse", probability=[0, ("cv/breath", 0.1)])
    s.add("tune", "TuringMachine", clock="rare/out", change=0, scale=[0, "cv/compass"])
    s.quantizer("tune_note", [-2, "tune/cv_out"], WHOLE_TONE, root=[6, "cv/key"], resolve=0)
    s.voice(
        "bell",
        0.6,
        engine=10,
        trigger="rare/out",
        pitch="tune_note/out",
        harmonics=0.3,
        decay=0.7,
        attack=0.05,
    )
    s.add("below", "Quantizer", scale=WHOLE_TONE, root=[6, "cv/key"], octave=-1)
    s.add("fading", "VCA", in_="cv/remains", cv="cv/ebb")
    s.add(
        "low",
        "PlaitsOscillator",
        pitch="below/out",
        timbre=0.45,
        harmonics=0.8,
        level="fading/out",
        attack=4,
    )
    s.add(
        "last",
        "PlaitsOscillator",
        pitch=["home/out", "cv/last_fall"],
        timbre=0.1,
        harmonics=0.2,
        level="cv/last_tone",
    )
    s.add("flakes", "NoiseSource", mode=2, density=("cv/remains", 0.02), level="cv/ebb")
    s.add(
        "cloud",
        "CloudsGranular",
        in_l=[("dust/out", 1), ("bell/out", 1), ("last/out", 0.4), ("flakes/out", 0.3)],
        mode=1,
        size=0.85,
        texture=1,
        density=0.2,
        feedback=0.5,
        dry_wet=0.45,
    )
    s.room(
        in_l=["cloud/out_l", ("low/out", 0.25)],
        in_r=["cloud/out_r", ("low/aux", 0.25)],
        time=0.96,
        diffusion=0.9,
        damping=0.85,
        mix=0.6,
    )
    return s.rack()
