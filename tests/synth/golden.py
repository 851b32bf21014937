"""The hashes that freeze the engine's sound. Needs only numpy, so any Python can run it.

`python -m tests.synth.golden` checks them; with `--write` it records those of a new version.
"""

import json
import sys
from pathlib import Path

import bardo_synth
from bardo_synth import EMOTIONS, PHASES, PRESET_NAMES

FILE = Path(__file__).with_suffix(".json")


def recorded():
    return json.loads(FILE.read_text(encoding="utf-8"))


def snapshot_of(case):
    """A case is a plain moment, with any changes to its state, heard through one rack."""
    rack = case["rack"]
    rack = bardo_synth.preset(rack) if isinstance(rack, str) else rack
    mood = case["emotion"], case["phase"], case["seed"]
    if "occasion" not in case:
        return bardo_synth.audition(rack, *mood)
    moment = bardo_synth.plain_moment(*mood)
    moment["cortical_state"] |= case.get("state", {})
    return bardo_synth.press(moment, golem_id=7, rack=rack, occasion=case["occasion"])


def hash_of(case):
    song = bardo_synth.Song(snapshot_of(case))
    return bardo_synth.pcm_sha256(song.render(case["seconds"] * bardo_synth.SAMPLE_RATE))


def _case(name, rack, emotion="trust", phase="thriving", seed=1, seconds=5, **more):
    case = {"name": name, "rack": rack, "emotion": emotion, "phase": phase, "seed": seed}
    return case | {"seconds": seconds} | more


def _rack(modules, cables):
    return {
        "name": "golden",
        "modules": [{"id": name, "type": kind, "params": knobs} for name, kind, knobs in modules],
        "cables": [dict(zip(("from", "to"), cable.split(), strict=True)) for cable in cables],
    }


def _unpatched_by_presets(mode):
    """The modules and modes that no preset reaches."""
    modules = [
        ("beads", "BeadsGateGen", {"density": 0.9, "seed": mode / 3}),
        ("loose", "ClockJitter", {"mode": mode % 3}),
        ("divide", "ClockDivider", {}),
        ("wave", "LFO", {"shape": mode + 1, "frequency": 3}),
        ("hold", "SampleAndHold", {}),
        ("shape", "StagesEnvelope", {"response": 0.3, "decay": 0.3}),
        ("noise", "NoiseSource", {"mode": mode % 3}),
        ("gain", "VCA", {}),
        ("voice", "PlaitsOscillator", {"engine": (8, 11, 15, 18)[mode]}),
        ("mix", "Mixer", {"level_1": 0.5}),
        ("veil", "RipplesSvf", {"mode": mode / 3, "drive": 0.6}),
        (
            "cloud",
            "CloudsGranular",
            {"mode": mode, "pitch": 5 * mode - 7, "reverb": 0.5, "freeze": 1},
        ),
    ]
    cables = (
        "beads/trigger loose/in, loose/out divide/in, divide/div3 wave/sync, wave/out hold/in,"
        "divide/div2 hold/trigger, hold/out veil/cutoff, beads/gate shape/gate, noise/out gain/in,"
        "shape/out gain/cv, gain/out mix/in_1, voice/aux mix/in_2, mix/out veil/in,"
        "veil/out cloud/in_l, cloud/out_l out/left, cloud/out_r out/right"
    )
    return _rack(modules, cables.split(","))


def _cases():
    default = PRESET_NAMES[0]
    yield _case("a whole minute", default, seed=7, seconds=60)
    for row, name in enumerate(PRESET_NAMES):
        for index, emotion in enumerate(EMOTIONS):
            # Every preset meets every emotion, and among them every phase.
            phase = PHASES[(index + row) % len(PHASES)]
            yield _case(f"{name} {emotion} {phase}", name, emotion, phase, 8 * row + index, 4)
    for index, emotion in enumerate(EMOTIONS):
        yield _case(f"the other voice of {emotion}", default, emotion, seed=100 + index)
    yield _case("birth", default, "anticipation", seconds=30, occasion="birth")
    yield _case("death", default, "fear", "terminal", seconds=30, occasion="death")
    dream, crisis = {"creative_mode": True}, {"regime": 3, "aggregate_accuracy": 0.2}
    yield _case("dream", default, seconds=20, occasion="dream", state=dream)
    yield _case("crisis", default, "anger", seconds=10, occasion="achievement", state=crisis)
    for mode in range(4):
        yield _case(f"other modules {mode}", _unpatched_by_presets(mode), seconds=6)


def main():
    if "--write" in sys.argv:
        cases = [json.dumps(case | {"pcm_sha256": hash_of(case)}) for case in _cases()]
        heading = f'{{"engine_version": "{bardo_synth.ENGINE_VERSION}", "cases": [\n'
        FILE.write_text(heading + ",\n".join(cases) + "\n]}\n", encoding="utf-8")
        return True
    cases = recorded()["cases"]
    wrong = [case["name"] for case in cases if hash_of(case) != case["pcm_sha256"]]
    print(f"{len(cases) - len(wrong)} of {len(cases)} hashes match", *wrong, sep="\n")
    return not wrong


if __name__ == "__main__":
    raise SystemExit(not main())
