"""Bad presets and snapshots are refused with the place named, and all the rest are safe."""

import copy
import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bardo_synth import Song, SoundError, catalogue, check_rack, check_snapshot, preset
from bardo_synth.score.state import FIELDS
from tests.synth.listening import decibels, event, play, snapshot

CATALOGUE = catalogue()
NAN = float("nan")


def small_rack():
    """Only what the preset format requires."""
    return {
        "name": "small",
        "version": 2,
        "modules": [
            {"id": "voice", "type": "PlaitsOscillator", "params": {"engine": 10}},
            {"id": "gain", "type": "VCA"},
        ],
        "cables": [
            {"from": "gate/gamma_clock", "to": "voice/trigger"},
            {"from": "voice/out", "to": "gain/in"},
            {"from": "gain/out", "to": "out/left"},
        ],
        "cv_map": [{"source": "Pleasure", "output": "glow", "range": [0.2, 0.7]}],
    }


def changed(document, path, value):
    document = copy.deepcopy(document)
    *parents, last = [int(part) if part.isdigit() else part for part in path.split(".")]
    holder = document
    for part in parents:
        holder = holder[part]
    holder[last] = value
    return document


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


BAD_RACKS = [
    ("modules.1.type", "Theremin", "rack.modules[1].type: unknown module type 'Theremin'"),
    ("modules.1.id", "voice", "rack.modules[1].id: 'voice' is already taken"),
    ("modules.1.id", "cv", "'cv' is already taken"),
    ("modules.1.id", "a/b\n", "may not hold a slash"),
    ("modules.0.params.engine", 21, "params.engine: engine 21 is a user slot, and is not built in"),
    ("modules.0.params.engine", 99, "engine 99 is not built in; use 0 to 18"),
    ("modules.0.params.engine", 1.5, "expected a whole number"),
    ("modules.0.params.decay", NAN, "params.decay: expected a number from 0 to 1, not nan"),
    ("modules.0.params.decay", 10**5000, "not a huge number"),
    ("modules.0.params.decay", "0.5", "not '0.5'"),
    ("modules.0.params.decay", nested(50_000), "not a list"),
    ("modules.0.params.dekay", 0.5, "unknown PlaitsOscillator parameter 'dekay'; there are pitch"),
    ("modules", [{}] * 1_000_000, "rack.modules: has 1000000 items, and may have at most 64"),
    ("modules", [{"id": f"r{n}", "type": "DattorroReverb"} for n in range(4)], "at most 3 of"),
    ("cables.1.to", "gain/inn", "rack.cables[1].to: unknown gain input 'inn'; there are in, cv"),
    ("cables.1.from", "ghost/out", "rack.cables[1].from: no module 'ghost' has an output"),
    ("cables.1.from", "cv/nothing", "unknown cv output 'nothing'"),
    ("cables.1.from", "voice", "expected module/port"),
    ("cables.1.to", "voice/trigger", "voice/out sends audio, and voice/trigger takes gate"),
    ("cables.2.to", "voice/timbre", "rack.cables: gain → voice → gain is a cycle"),
    ("cables.2.to", "gain/cv", "gain → gain is a cycle"),
    ("cables.2", {"from": "voice/out", "to": "gain/in"}, "is already patched"),
    ("cables.0.attenuation", 2, "rack.cables[0].attenuation"),
    ("cables.0.atenuation", 1, "unknown key 'atenuation'"),
    ("cv_map.0.source", "Mood", "rack.cv_map[0].source: unknown signal 'Mood'"),
    ("cv_map.0.curve", "exp(nan)", "rack.cv_map[0].curve"),
    ("cv_map.0.range", [0, float("inf")], "rack.cv_map[0].range"),
    ("listener_sliders", {"depth": 11}, "rack.listener_sliders.depth"),
    ("name", "x" * 33, "rack.name: has 33 characters"),
    ("name", "\ud800", "cannot be stored"),
    ("version", 3, "rack.version: is 3, and this engine reads version 2"),
    ("rack_state", {}, "gives no module types"),
]


@pytest.mark.parametrize("case", BAD_RACKS, ids=[case[2] for case in BAD_RACKS])
def test_a_bad_rack_is_refused_with_the_place_named(case):
    path, value, message = case
    with pytest.raises(SoundError, match=re.escape(message)):
        check_rack(changed(small_rack(), path, value))


BAD_SNAPSHOTS = [
    ("cortical_state.arousal", NAN, "snapshot.cortical_state.arousal: expected a number from -1"),
    ("cortical_state.regime", 4, "snapshot.cortical_state.regime"),
    ("cortical_state.category_accuracies", [0.5], "has 1 items, and may have exactly 16"),
    ("cortical_state", {}, "snapshot.cortical_state.pleasure: is missing"),
    ("recent_events", [event(-1, "dream.start")] * 2001, "may have at most 2000"),
    ("recent_events.3.relative_time_seconds", "soon", "recent_events[3].relative_time_seconds"),
    ("recent_events.0.event.payload.arousal", NAN, "recent_events[0].event.payload.arousal"),
    ("held_gates", ["trapdoor"], "unknown gate 'trapdoor'"),
    ("register", -1, "snapshot.register"),
    ("rack.modules.0.type", None, "snapshot.rack.modules[0].type"),
]


@pytest.mark.parametrize("case", BAD_SNAPSHOTS, ids=[case[2] for case in BAD_SNAPSHOTS])
def test_a_bad_snapshot_is_refused_with_the_place_named(case):
    path, value, message = case
    with pytest.raises(SoundError, match=re.escape(message)):
        Song(changed(snapshot(), path, value))


def test_the_specifications_own_shape_plays_without_our_extra_keys():
    state = snapshot()["cortical_state"] | {"aggregate_accuracy": None}
    events = [
        event(-29, "clock.gamma_tick"),
        {"relative_time_seconds": -28, "event": {"type": "clock.gamma_tick", "arousal": 0.2}},
        {"relative_time_seconds": -27, "event": {"SomethingNewer": nested(50_000)}},
        event(-45, "clock.gamma_tick"),
    ]
    bare = {"version": 2, "rack": small_rack(), "cortical_state": state, "recent_events": events}
    bare |= {"sonic_character": "Lydian", "audio_preview": {"format": "opus", "data_base64": ""}}
    assert len(check_snapshot(bare)["recent_events"]) == 2
    assert decibels(play(bare, 3)) > -30


def test_the_published_example_preset_plays(shared):
    sheet = (shared / "reference" / "sound.md").read_text(encoding="utf-8")
    example = json.loads(re.search(r"```json(.*?)```", sheet, re.DOTALL)[1])
    assert decibels(play(snapshot(example) | {"register": None}, 10)) > -30


def test_checking_twice_changes_nothing():
    once = check_snapshot(snapshot(small_rack()))
    assert check_snapshot(json.loads(json.dumps(once))) == once


def paths(value, prefix=""):
    items = value.items() if isinstance(value, dict) else enumerate(value[:2])
    for key, inner in items:
        yield f"{prefix}{key}"
        if isinstance(inner, dict | list):
            yield from paths(inner, f"{prefix}{key}.")


SMALL = snapshot(small_rack() | {"context": {"phase": "Stable", "cortical_vector": [0.5]}})
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.sampled_from([*paths(SMALL)]), ANY_JSON)
def test_anything_anywhere_plays_or_is_refused_in_one_line(path, value):
    try:
        samples = Song(changed(SMALL, path, value)).render(4800)
    except SoundError as error:
        message = str(error)
    else:
        message = "snapshot"
        assert np.isfinite(samples).all()
    assert message.startswith("snapshot")
    assert message.isprintable()


def knob_values(low, high, whole):
    inside = st.integers(int(low), int(high)) if whole else st.floats(low, high)
    return st.sampled_from([low, high]) | inside


@st.composite
def racks(draw):
    """Any wiring of any modules, with knobs that are often at their ends."""
    outputs = [(f"cv/{name}", "cv") for name in ("wild", "key", "dawn", "trade_pnl")]
    outputs += [(f"gate/{name}", "gate") for name in ("always", "pulse", "token_pulse")]
    modules, cables = [], {}

    def plug(end, takes):
        fitting = [name for name, sends in outputs if takes in CATALOGUE["legal_cables"][sends]]
        for start in draw(st.lists(st.sampled_from(fitting[::-1]), max_size=2)):
            cables[start, end] = draw(knob_values(0, 1, False) | st.just(1))

    for name in draw(st.lists(st.sampled_from([*CATALOGUE["modules"]]), min_size=3, max_size=8)):
        kind, own = CATALOGUE["modules"][name], f"m{len(modules)}"
        if [module["type"] for module in modules].count(name) == kind["most"]:
            continue
        knobs = {k: knob_values(p["min"], p["max"], p["whole"]) for k, p in kind["params"].items()}
        modules.append(
            {"id": own, "type": name, "params": draw(st.fixed_dictionaries({}, optional=knobs))}
        )
        ports = dict.fromkeys(kind["params"], "cv") | kind["inputs"]
        for port in ports:
            if port in kind["inputs"] or draw(st.integers(0, 3)) == 3:
                plug(f"{own}/{port}", ports[port])
        outputs += [(f"{own}/{port}", sends) for port, sends in kind["outputs"].items()]
        cables |= {
            (f"{own}/{port}", "out/left"): 1
            for port, sends in kind["outputs"].items()
            if sends != "gate"
        }
    plug("out/right", "audio")
    wild = {"source": "Arousal", "output": "wild", "range": [-20_000, 20_000]}
    return {
        "name": "any",
        "modules": modules,
        "cables": [{"from": a, "to": b, "attenuation": gain} for (a, b), gain in cables.items()],
        "cv_map": [wild],
        "listener_sliders": {
            name: draw(st.sampled_from([5, 0, 10])) for name in CATALOGUE["sliders"]
        },
        "master_level": 1,
    }


STATES = st.fixed_dictionaries({name: knob_values(*field) for name, field in FIELDS.items()})
STORM = [event(-30 + n / 400, "inference.token") for n in range(300)]


def assert_safe(samples):
    assert np.isfinite(samples).all()
    assert abs(samples).max() < 1


@pytest.mark.filterwarnings("error")
@settings(max_examples=40)
@given(racks(), racks(), STATES)
def test_no_accepted_rack_or_edit_gives_nan_or_passes_full_scale(rack, edited, state):
    song = Song(snapshot(rack, **state) | {"recent_events": STORM})
    assert_safe(song.render(48_000))
    song.follow(snapshot(edited) | {"recent_events": STORM})
    assert_safe(song.render(24_000))


@pytest.mark.filterwarnings("error")
@settings(max_examples=25)
@given(st.sampled_from(CATALOGUE["presets"]), STATES)
def test_no_state_upsets_a_preset(name, state):
    assert_safe(Song(snapshot(preset(name), **state)).render(48_000))


def hottest_rack():
    """As much gain and feedback in series as the limits allow."""
    stages = [("Mixer", "in_1", "out", {}), ("VCA", "in", "out", {})] * 16
    stages += [("RipplesSvf", "in", "out", {"base_resonance": 1, "base_cutoff": 262})] * 6
    stages += [("CloudsGranular", "in_l", "out_l", {"feedback": 1, "density": 1, "reverb": 1})] * 3
    stages += [("DattorroReverb", "in_l", "out_l", {"time": 1, "damping": 0, "diffusion": 1})] * 3
    modules, cables, earlier = [{"id": "o", "type": "PlaitsOscillator"}], [], ["o/out"]
    for index, (kind, port, output, params) in enumerate(stages):
        modules.append({"id": f"s{index}", "type": kind, "params": params})
        cables += [{"from": start, "to": f"s{index}/{port}"} for start in earlier[-5:]]
        earlier.append(f"s{index}/{output}")
    cables += [{"from": start, "to": "out/left"} for start in earlier[-5:]]
    return {"name": "hot", "modules": modules, "cables": cables, "master_level": 1}


@pytest.mark.filterwarnings("error")
def test_the_hottest_rack_stays_within_full_scale():
    samples = Song(snapshot(hottest_rack())).render(20 * 48_000)
    assert_safe(samples)
    assert abs(samples).max() > 0.9
