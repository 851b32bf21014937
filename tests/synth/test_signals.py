"""Every signal with a musical meaning moves the sound the way the specification says."""

import numpy as np
import pytest

from bardo_synth import EMOTIONS, PHASES, SAMPLE_RATE, Song, preset
from bardo_synth.scales import SCALES
from tests.synth.listening import (
    band,
    centroid,
    decibels,
    event,
    onsets,
    partials,
    play,
    rack_of,
    ring_seconds,
    roughness,
    snapshot,
    solo,
    strongest_pitch,
    trace,
    trigger_times,
    voltages,
    width,
)

LEAD = solo("lead/out")
DRONES = solo(*(f"drone_{number}/out" for number in range(1, 5)))
VITALITIES = ("economic_vitality", "epistemic_vitality", "stochastic_vitality")


def heard(rack="ambient_default", seconds=20, **state):
    return play(snapshot(rack, **state), seconds)


def degrees(played, seconds=150):
    """The melody's notes, in semitones above the key."""
    song = Song(played)
    key = voltages(song, "cv/key", 0.1)[0]
    return {int(pitch - key) % 12 for pitch in voltages(song, "tune_note/out", seconds)}


def tune_only(**state):
    """The melody's logic, without the cost of its sound."""
    return snapshot(solo("tune_note/out"), **state)


def tail_seconds(**state):
    """How long the room rings once all that feeds it is unplugged."""
    playing = snapshot(**state)
    song = Song(playing)
    play(song, 5)
    cables = [cable for cable in playing["rack"]["cables"] if "room/in" not in cable["to"]]
    song.follow(playing | {"rack": playing["rack"] | {"cables": cables}})
    return ring_seconds(play(song, 7)[SAMPLE_RATE:])


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_each_emotion_sings_in_its_scale(emotion):
    scale = [*SCALES.values()][EMOTIONS.index(emotion)]
    sung = degrees(tune_only(emotion=emotion, aggregate_accuracy=0), 300)
    assert sung == set(scale)


def test_pleasure_is_a_major_third_and_displeasure_a_minor_one():
    for emotion in ("joy", "trust", "surprise"):
        assert degrees(tune_only(emotion=emotion)) & {3, 4} == {4}
    for emotion in ("fear", "sadness", "anger"):
        assert degrees(tune_only(emotion=emotion)) & {3, 4} == {3}


def test_pleasure_warms_the_tone_and_opens_the_filter():
    def octave_over_root(pleasure):
        samples = heard(solo("drone_1/out"), 4, pleasure=pleasure)
        root = 440 * 2 ** ((strongest_pitch(samples) - 69) / 12)
        return band(samples, 1.9 * root, 2.1 * root)

    assert octave_over_root(0.8) > octave_over_root(-0.8) + 5
    filtered = solo("veil/out")
    assert centroid(heard(filtered, pleasure=0.8)) > 1.2 * centroid(heard(filtered, pleasure=-0.8))


def test_pleasure_lifts_the_grains_of_granular_texture():
    low, high = (heard("granular_texture", 10, pleasure=p) for p in (-0.8, 0.8))
    assert centroid(high) > 1.5 * centroid(low)


def test_arousal_raises_density_pace_and_cutoff():
    calm, roused = (heard(LEAD, 60, arousal=arousal) for arousal in (-0.8, 0.8))
    assert len(onsets(roused)) > 1.5 * len(onsets(calm))
    slow, quick = (trigger_times(tune_only(arousal=a), "gate/pulse", 30) for a in (-0.8, 0.8))
    assert len(quick) > 1.3 * len(slow)
    filtered = solo("veil/out")
    assert centroid(heard(filtered, arousal=0.8)) > 1.2 * centroid(heard(filtered, arousal=-0.8))


def test_dominance_widens_and_raises_the_sound():
    meek, bold = heard(dominance=-0.8), heard(dominance=0.8)
    assert width(bold) > width(meek) + 3
    assert decibels(bold) > decibels(meek) + 1.5


def test_accuracy_makes_the_chord_consonant_and_the_tune_resolve():
    def rough(accuracy):
        chords = (
            heard(DRONES, 3, emotion="joy", seed=s, aggregate_accuracy=accuracy) for s in range(6)
        )
        return np.mean([roughness(chord) for chord in chords])

    def restful(accuracy):
        song = Song(tune_only(emotion="joy", aggregate_accuracy=accuracy))
        key = voltages(song, "cv/key", 0.1)[0]
        return np.isin((voltages(song, "tune_note/out", 200) - key) % 12, (0, 4, 7)).mean()

    assert rough(0.2) > 1.4 * rough(0.9)
    assert restful(0.9) > restful(0.2) + 0.2


def test_surprise_and_a_failing_stochastic_clock_add_noise():
    plain = band(heard(seconds=8), 7000, 10_000)
    assert band(heard(seconds=8, surprise_rate=0.9), 7000, 10_000) > plain + 10
    assert band(heard(seconds=8, stochastic_vitality=0.1), 7000, 10_000) > plain + 6


def test_a_larger_universe_has_more_voices():
    narrow, broad = (heard(DRONES, 3, universe_size=size) for size in (1, 80))
    assert len(partials(broad, 12)[0]) >= len(partials(narrow, 12)[0]) + 1
    answer = solo("answer/out")
    assert decibels(heard(answer, universe_size=80)) > decibels(heard(answer, universe_size=1)) + 6


@pytest.mark.parametrize("signal", ["active_count", "pending_predictions"])
def test_more_predictions_make_more_rhythmic_events(signal):
    few, many = (heard(solo("spark/out"), 120, **{signal: count}) for count in (0, 300))
    assert len(onsets(many)) > len(onsets(few)) + 3


def test_a_dream_is_slower_and_rings_longer():
    def swells(dreaming):
        wave = voltages(snapshot(solo("swell/out"), creative_mode=dreaming), "swell/out", 300)
        return np.count_nonzero(np.diff(wave > 0))

    assert swells(True) == pytest.approx(swells(False) / 2, abs=1)
    awake, asleep = (trigger_times(tune_only(creative_mode=d), "gate/pulse", 60) for d in (0, 1))
    assert len(asleep) == pytest.approx(len(awake) / 2, abs=1)
    assert tail_seconds(creative_mode=True) > 2 * tail_seconds()


def test_a_dream_murmurs_and_its_notes_waver():
    assert not heard(solo("murmur/out"), 2).any()
    assert decibels(heard(solo("murmur/out"), 4, creative_mode=True)) > -30
    assert np.ptp(voltages(snapshot(LEAD, creative_mode=True), "drift/out", 6)) > 0.5


def test_the_regime_sets_tempo_grit_and_scale():
    calm, crisis = (trigger_times(tune_only(regime=r), "gate/pulse", 60) for r in (0, 3))
    assert len(crisis) > 1.15 * len(calm)
    grit = [decibels(heard(solo("crackle/out"), 10, regime=regime)) for regime in range(4)]
    assert (np.diff(grit) > 3).all()
    assert degrees(tune_only(regime=3)) == set(SCALES["minor pentatonic"])


def test_dearer_gas_quickens_the_clock():
    counts = [len(onsets(heard(LEAD, 60, gas_gwei=gas))) for gas in (0.005, 200)]
    assert counts[1] > 1.3 * counts[0]


@pytest.mark.parametrize("vitality", VITALITIES)
def test_each_vitality_thins_and_narrows_the_sound(vitality):
    full, drained = (heard(solo("veil/out", "drone_4/out"), 6, **{vitality: v}) for v in (1, 0))
    assert decibels(drained) < decibels(full) - 1
    assert centroid(drained) < 0.95 * centroid(full)


def test_whole_tone_creeps_in_as_vitality_falls():
    def whole(level):
        sung = degrees(tune_only(aggregate_accuracy=0, **dict.fromkeys(VITALITIES, level)))
        return len(sung & set(SCALES["whole tone"]))

    assert whole(1) < whole(0.5) < whole(0.2)
    assert degrees(tune_only(phase="terminal"), 400) <= set(SCALES["whole tone"])


def test_the_reverb_grows_as_knowledge_fails_and_life_ends():
    thriving = tail_seconds()
    assert tail_seconds(epistemic_vitality=0.1) > 1.3 * thriving
    assert tail_seconds(phase="conservation") < thriving < tail_seconds(phase="declining")
    assert tail_seconds(phase="terminal") >= 10


def test_momentum_sets_the_foundation():
    roots = [heard(solo("drone_1/out"), 3, compounding_momentum=m) for m in (0, 0.5, 1)]
    assert np.diff([strongest_pitch(root) for root in roots]) == pytest.approx([6, 6], abs=0.1)


@pytest.mark.parametrize(
    ("phase", "fewest", "most"),
    [*zip(PHASES, (0.4, 0.25, 0.15, 0.05, 0.02), (0.6, 0.4, 0.25, 0.15, 0.08), strict=True)],
)
def test_each_phase_passes_its_share_of_notes(phase, fewest, most):
    played = tune_only(phase=phase, arousal=0)
    notes, pulses = (len(trigger_times(played, port, 400)) for port in ("phrase/out", "gate/pulse"))
    assert fewest <= notes / pulses <= most


def test_the_drone_loses_voices_and_the_bass_as_life_goes():
    def voices(phase):
        layers = ("drone_1", "drone_2", "drone_3", "drone_4", "bass")
        return sum(heard(solo(f"{layer}/out"), 12, phase=phase).any() for layer in layers)

    assert [voices(phase) for phase in PHASES] == [5, 5, 3, 2, 1]


@pytest.mark.parametrize(
    ("slider", "measure", "sign"),
    [
        ("brightness", centroid, 1),
        ("density", lambda samples: len(onsets(samples)), 1),
        ("depth", lambda samples: 10 ** (width(samples) / 20), 1),
        ("warmth", lambda samples: 10 ** (band(samples, 2500, 10_000) / 20), -1),
    ],
)
def test_a_listeners_slider_does_what_it_says(slider, measure, sign):
    rack = preset("ambient_default")
    low, high = (measure(heard(rack | {"listener_sliders": {slider: at}}, 30)) for at in (0, 10))
    assert (high / low) ** sign > 1.2


def test_the_motion_slider_hurries_the_chord_and_the_swell():
    def changes(motion, port):
        rack = solo("chord/out_2", "swell/out") | {"listener_sliders": {"motion": motion}}
        wave = voltages(snapshot(rack), port, 200)
        return np.count_nonzero(np.diff(wave > 0 if port == "swell/out" else wave))

    for port in ("swell/out", "chord/out_2"):
        assert changes(10, port) > 2 * changes(0, port)


@pytest.mark.parametrize(("curve", "bent"), [("linear", 0.5), ("exp(2)", 0.269), ("log(3)", 0.661)])
def test_a_row_of_the_cv_map_bends_and_scales_its_signal(curve, bent):
    row = {"source": "Pleasure", "output": "key", "range": [72, 60], "curve": curve}
    rack = rack_of("o/out", o=("PlaitsOscillator", {"pitch": "cv/key"})) | {"cv_map": [row]}
    assert strongest_pitch(heard(rack, 3, pleasure=0)) == pytest.approx(72 - 12 * bent, abs=0.05)


def probed(port, events, held=()):
    rack = rack_of("v/out", v=("VCA", {"cv": port}))
    return snapshot(rack) | {"recent_events": events, "held_gates": [*held]}


def test_events_return_every_thirty_seconds():
    events = [event(at, "trading.swap_executed") for at in (-0.001, -30, -12.25)]
    times = trigger_times(probed("gate/trade_event", events), "gate/trade_event", 61)
    assert times == pytest.approx([0, 17.75, 29.999, 30, 47.75, 59.999, 60])


def test_a_held_gate_is_restored_each_time_round():
    played = probed("gate/dream_gate", [event(-20, "dream.complete")], held=["dream_gate"])
    edges = enumerate(trace(played, "gate/dream_gate", 45))
    changes = [(block / 10, high) for block, inside in edges for _, high in inside]
    assert changes == [(0, True), (10, False), (30, True), (40, False)]


def test_a_payload_is_held_as_a_cv_until_the_next():
    events = [
        event(-28, "grimoire.insight", confidence=0.25),
        event(-25, "grimoire.insight", confidence=1),
    ]
    held = voltages(probed("cv/insight_confidence", events), "cv/insight_confidence", 6)
    assert [*held[[0, 19, 20, 49, 50]]] == [1, 1, 0.25, 0.25, 1]


def test_a_trade_is_heard_as_a_spark():
    played = snapshot(solo("spark/out")) | {"recent_events": [event(-27, "trading.swap_executed")]}
    samples = play(played, 6)
    assert onsets(samples) == pytest.approx([3], abs=0.1)
    assert strongest_pitch(samples) >= 72
