"""Each module does its job, measured at the output."""

import numpy as np
import pytest
from scipy import signal

from bardo_synth import SAMPLE_RATE, Song, catalogue
from bardo_synth.dsp.filters import TwoPole
from bardo_synth.dsp.signals import BLOCK, RATE
from bardo_synth.scales import SCALES
from bardo_synth.voices.engines import ENGINES
from tests.synth.listening import (
    band,
    centroid,
    decibels,
    event,
    loudest_click_db,
    module_of,
    partials,
    play,
    rack_of,
    ring_seconds,
    snapshot,
    strongest_pitch,
    trigger_times,
    voltages,
    width,
    worst_spur_db,
)

OSC = "PlaitsOscillator"
SINE = (OSC, {"pitch": 69, "timbre": 0, "harmonics": 0})
NOISE = ("NoiseSource", {})
FAST = ("BeadsGateGen", {"density": 1, "seed": 0, "jitter": 0})  # 4.5 a second


def probe(port, **modules):
    """A snapshot in which `port` runs, being patched to something that is heard."""
    return snapshot(rack_of("probe/out", probe=("VCA", {"cv": port}), **modules))


def once(rack, kind="grimoire.insight", at=-29.5):
    return snapshot(rack) | {"recent_events": [event(at, kind)]}


def test_the_catalogue_lists_eighteen_modules_with_defaults_in_range():
    modules = catalogue()["modules"]
    assert len(modules) == 18
    for module in modules.values():
        assert module["description"]
        assert all(p["min"] <= p["default"] <= p["max"] for p in module["params"].values())


@pytest.mark.parametrize("engine", range(len(ENGINES)), ids=list(ENGINES))
def test_every_engine_sounds_its_pitch_and_answers_its_controls(engine):
    def sound(**knobs):
        settings = {"engine": engine, "pitch": 64, "timbre": 0.6} | knobs
        return play(snapshot(rack_of("o/out", o=(OSC, settings))), 3)

    plain = sound()
    assert -32 < decibels(plain) < -12
    assert band(plain, 315, 345) > -15
    for knob in ("timbre", "morph", "harmonics"):
        struck = {"trigger": "gate/pulse"}
        assert decibels(sound(**struck, **{knob: 0.95}) - sound(**struck, **{knob: 0.2})) > -60


@pytest.mark.parametrize("engine", [0, 1, 2, 3, 4, 5, 7, 12])
@pytest.mark.parametrize("pitch", [45, 81, 100, 112])
def test_the_brightest_tones_do_not_alias(engine, pitch):
    knobs = {"engine": engine, "pitch": pitch, "timbre": 1, "harmonics": 0, "morph": 0, "warmth": 0}
    samples = play(snapshot(rack_of("o/out", o=(OSC, knobs))), 1.5)[SAMPLE_RATE // 2 :]
    assert worst_spur_db(samples, 440 * 2 ** ((pitch - 69) / 12)) < -60


def test_a_struck_note_starts_on_its_sample_and_rings_for_its_decay():
    def struck(at, decay=0.5):
        knobs = SINE[1] | {"trigger": "gate/insight_bell", "decay": decay, "attack": 0.002}
        return play(once(rack_of("o/out", o=(OSC, knobs)), at=at), 3)

    early, late = (np.flatnonzero(struck(at)[:, 0])[0] for at in (-29.5, -29.5 + 778 / SAMPLE_RATE))
    assert abs(early - SAMPLE_RATE // 2) <= 4
    assert late - early == 778
    assert ring_seconds(struck(-29.5)[30_000:120_000]) == pytest.approx(4, rel=0.2)
    assert ring_seconds(struck(-29.5, 0.75)[30_000:]) == pytest.approx(16, rel=0.2)


def test_a_held_voice_changes_engine_or_pitch_without_a_click():
    rack = rack_of("o/out", o=(OSC, {"pitch": 48, "timbre": 0.1}))
    song = Song(snapshot(rack))
    parts = [play(song, 1)]
    module_of(rack, "o")["params"] |= {"engine": 5, "morph": 0}
    song.follow(snapshot(rack))
    parts.append(play(song, 2))
    module_of(rack, "o")["params"]["pitch"] = 55
    song.follow(snapshot(rack))
    parts.append(play(song, 2))
    assert loudest_click_db(np.concatenate(parts)) < -70
    assert strongest_pitch(parts[-1]) == pytest.approx(55, abs=0.1)


def test_the_envelope_rises_holds_and_falls():
    shape = {"gate": "gate/dream_gate", "attack": 0.5, "decay": 1, "sustain": 0.4}
    events = [event(-29, "dream.start"), event(-26, "dream.complete")]
    dream = probe("e/out", e=("StagesEnvelope", shape)) | {"recent_events": events}
    level = voltages(dream, "e/out", 6)
    assert (level[9], level[14], level[30], level[55]) == pytest.approx((0, 1, 0.4, 0), abs=0.01)
    assert (np.diff(level[9:15]) > 0).all()
    assert (np.diff(level[39:49]) < 0).all()


@pytest.mark.parametrize("index", range(12), ids=list(SCALES))
def test_the_quantizer_gives_every_note_of_its_scale_and_no_other(index):
    knobs = {"in": "t/cv_out", "scale": index, "root": 2}
    turing = ("TuringMachine", {"clock": "b/trigger", "change": 0.5, "scale": 40})
    pitches = voltages(probe("q/out", q=("Quantizer", knobs), t=turing, b=FAST), "q/out", 40)
    assert {int(pitch - 62) % 12 for pitch in pitches} == set([*SCALES.values()][index])


def test_the_quantizer_snaps_a_midi_pitch_where_it_stands():
    knobs = {"in": 73, "scale": 1, "root": 0}
    assert voltages(probe("q/out", q=("Quantizer", knobs)), "q/out", 0.1) == [72]


def tune(change, length=5):
    knobs = {"clock": "gate/gamma_clock", "change": change, "length": length}
    return voltages(probe("t/cv_out", t=("TuringMachine", knobs)), "t/cv_out", 50)[100::10]


def test_the_turing_machine_locks_wanders_or_inverts():
    locked, random, inverted = tune(0), tune(0.5), tune(1)
    assert len(set(locked)) > 2
    assert (locked[5:] == locked[:-5]).all()
    assert (random[10:] != random[:-10]).any()
    assert inverted[5:] == pytest.approx(24 - inverted[:-5])


def test_markov_melodies_make_their_emotions_gestures():
    def steps(emotion):
        knobs = {"clock": "b/trigger", "emotion_index": emotion, "transition_weight": 1}
        walk = probe("m/pitch_out", m=("MarkovMelody", knobs), b=FAST)
        moves = np.diff(voltages(walk, "m/pitch_out", 40))
        return moves[moves != 0]

    joy, surprise, sadness, anger = steps(0), steps(3), steps(4), steps(6)
    assert joy[joy > 0].mean() > 2 * -joy[joy < 0].mean()
    assert np.mean(abs(surprise) == 6) > 0.6
    assert np.mean(sadness < 0) > 0.7
    assert np.mean(anger > 0) > 0.6


def test_the_drone_holds_its_root_and_moves_the_rest_within_the_scale():
    drone = probe("d/out_1", d=("PolyDrone", {"root": 2, "emotion_index": 7, "rate": 0.5}))
    root, *upper = (voltages(drone, f"d/out_{voice}", 20) for voice in range(1, 5))
    assert set(root) == {50}
    assert all(len(set(voice)) > 1 for voice in upper)
    assert {int(pitch - 50) % 12 for pitch in np.ravel(upper)} <= set(SCALES["Dorian"])


@pytest.mark.parametrize("length", [0, 17])
@pytest.mark.parametrize("probability", [0, 0.1, 0.5, 1])
def test_the_probability_gate_passes_its_share_with_no_long_silence(probability, length):
    knobs = {"in": "b/trigger", "probability": probability, "length": length}
    times = trigger_times(probe("p/out", p=("ProbabilityGate", knobs), b=FAST), "p/out", 60)
    assert len(times) == pytest.approx(270 * probability, abs=8)
    assert (np.diff(times) < 34 / 4.5).all()


def test_beads_run_from_regular_to_random_at_one_rate():
    def gaps(seed):
        beads = ("BeadsGateGen", {"density": 1, "seed": seed, "jitter": 0})
        return np.diff(trigger_times(probe("b/trigger", b=beads), "b/trigger", 60))

    regular, bursts, poisson = gaps(0), gaps(0.5), gaps(1)
    assert regular.std() < 1e-4
    assert bursts.max() == pytest.approx(5 * bursts.min(), rel=0.01)
    assert poisson.std() == pytest.approx(poisson.mean(), rel=0.25)
    assert [g.mean() for g in (regular, bursts, poisson)] == pytest.approx([1 / 4.5] * 3, rel=0.15)


@pytest.mark.parametrize("mode", range(3))
def test_jitter_delays_every_trigger_by_a_different_amount(mode):
    jitter = ("ClockJitter", {"in": "gate/gamma_clock", "amount": 0.4, "mode": mode})
    lateness = trigger_times(probe("j/out", j=jitter), "j/out", 30) - np.arange(30)
    assert 0 <= lateness.min() < lateness.max() - 0.03 <= 0.17


def test_the_divider_divides():
    divided = probe("d/div2", d=("ClockDivider", {"in": "gate/gamma_clock"}))
    assert [*trigger_times(divided, "d/div2", 7)] == [0, 2, 4, 6]
    assert [*trigger_times(divided, "d/div16", 33)] == [0, 16, 32]


@pytest.mark.parametrize("shape", range(4))
@pytest.mark.parametrize("hz", [0.2, 1])
def test_the_lfo_swings_fully_at_its_frequency(shape, hz):
    wave = voltages(probe("l/out", l=("LFO", {"frequency": hz, "shape": shape})), "l/out", 20)
    assert abs(np.fft.rfft(wave - wave.mean())).argmax() == 20 * hz
    assert 1.6 <= np.ptp(wave) <= 2


def test_sample_and_hold_steps_once_a_trigger():
    hold = ("SampleAndHold", {"in": "n/out", "trigger": "gate/gamma_clock"})
    steps = voltages(probe("h/out", h=hold, n=NOISE), "h/out", 8).reshape(8, 10)
    assert (steps == steps[:, :1]).all()
    assert len(set(steps[:, 0])) == 8


def test_the_vca_and_the_mixer_scale_and_sum():
    plain = decibels(play(snapshot(rack_of("o/out", o=SINE)), 1))
    vca = ("VCA", {"in": "o/out", "cv": 0.5})
    mixer = ("Mixer", {"in_1": "v/out", "in_4": "o/out", "level_4": 0.25})
    mixed = decibels(play(snapshot(rack_of("m/out", o=SINE, v=vca, m=mixer)), 1))
    assert mixed - plain == pytest.approx(20 * np.log10(0.75), abs=0.01)


def test_noise_is_white_pink_or_dust():
    white, pink, dust = (
        play(snapshot(rack_of("n/out", n=("NoiseSource", {"mode": mode, "density": 0.05}))), 4)
        for mode in range(3)
    )
    assert band(white, 3200, 6400) - band(white, 200, 400) == pytest.approx(12, abs=1)
    assert band(pink, 3200, 6400) - band(pink, 200, 400) == pytest.approx(0, abs=3)
    assert np.mean(abs(dust) > 0.003) < 0.03 < abs(dust).max()


@pytest.mark.parametrize(("mode", "top"), [(0, [0, 0, 1]), (0.5, [0, 0.6, 0]), (1, [1, 0, 0])])
def test_the_filter_matches_an_analogue_one(mode, top):
    impulse = np.zeros(BLOCK, np.float32)
    impulse[150] = 1  # near a step's end, so that the state is carried over
    response = abs(np.fft.rfft(TwoPole()(impulse, [480], 0.3, mode)))
    hz = np.fft.rfftfreq(BLOCK, 1 / RATE)
    _, analogue = signal.freqs(top, [1, 0.6, 1], hz / 640)
    assert abs(response - abs(analogue))[hz < 3000].max() < 0.03


def test_the_filters_cutoff_input_and_resonance_are_heard():
    def filtered(**knobs):
        return play(
            snapshot(rack_of("f/out", n=NOISE, f=("RipplesSvf", {"in": "n/out"} | knobs))), 2
        )

    sharp = filtered(base_cutoff=440, base_resonance=1)
    assert strongest_pitch(sharp) == pytest.approx(69, abs=0.7)
    raised = filtered(base_cutoff=440, base_resonance=1, cutoff=0.1)
    assert strongest_pitch(raised) == pytest.approx(81, abs=0.7)
    assert centroid(filtered(mode=1)) > 2 * centroid(filtered(mode=0))


def reverberated(**knobs):
    burst = ("StagesEnvelope", {"trigger": "gate/insight_bell", "decay": 0.2})
    noise = ("NoiseSource", {"mode": 1, "level": "e/out"})
    room = ("DattorroReverb", {"in_l": "n/out", "mix": 1} | knobs)
    rack = rack_of("r/out_l", e=burst, n=noise, r=room)
    rack["cables"][-1]["from"] = "r/out_r"
    return play(once(rack), 6)[SAMPLE_RATE:]


@pytest.mark.parametrize(("time", "seconds"), [(0.6, 2.25), (0.9, 9), (0.97, 30)])
def test_the_reverb_rings_for_its_time_in_stereo(time, seconds):
    tail = reverberated(time=time, damping=0)
    bass = signal.sosfilt(signal.butter(4, 900, fs=SAMPLE_RATE, output="sos"), tail, axis=0)
    assert ring_seconds(bass[: 3 * SAMPLE_RATE]) == pytest.approx(seconds, rel=0.25)
    assert abs(width(tail)) < 1.5


def test_damping_darkens_the_tail():
    assert centroid(reverberated(damping=1)) < 0.8 * centroid(reverberated(damping=0))


def grains(**knobs):
    cloud = ("CloudsGranular", {"in_l": "o/out", "dry_wet": 1, "size": 0.8, "texture": 1} | knobs)
    return rack_of("c/out_l", o=SINE, c=cloud)


@pytest.mark.parametrize("mode", range(4))
@pytest.mark.parametrize("semitones", [-12, 0, 7, 12])
def test_grains_are_transposed_cleanly_in_every_mode(mode, semitones):
    samples = play(snapshot(grains(mode=mode, pitch=semitones, position=0)), 7)[-2 * SAMPLE_RATE :]
    assert strongest_pitch(samples) == pytest.approx(69 + semitones, abs=0.2)
    assert worst_spur_db(samples, 440 * 2 ** (semitones / 12), width_hz=60) < -60


def test_frozen_grains_fill_first_and_then_outlive_their_source():
    rack = grains(freeze=1)
    song = Song(snapshot(rack))
    play(song, 6)
    module_of(rack, "o")["params"]["pitch"] = 76
    song.follow(snapshot(rack))
    hz, _ = partials(play(song, 12)[-4 * SAMPLE_RATE :])
    assert hz == pytest.approx(440, abs=10)
