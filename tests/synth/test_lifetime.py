"""Whole songs: their health, their birth and death, and what makes each its Golem's own."""

import gzip
import itertools
import json

import numpy as np
import pyloudnorm
import pytest

from bardo_synth import (
    EMOTIONS,
    PRESET_NAMES,
    SAMPLE_RATE,
    Song,
    check_rack,
    plain_moment,
    preset,
    press,
)
from tests.synth.listening import (
    band,
    decibels,
    midi,
    module_of,
    onsets,
    partials,
    play,
    seam_db,
    snapshot,
    solo,
    spectrum,
    voltages,
    width,
)


def pressed(occasion, rack="ambient_default", emotion="trust", phase="thriving", **changes):
    moment = plain_moment(emotion, phase) | changes
    return press(moment, golem_id=7, rack=preset(rack), occasion=occasion)


def between(samples, start, end):
    return samples[start * SAMPLE_RATE : end * SAMPLE_RATE]


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_a_preset_is_healthy(name):
    assert check_rack(preset(name)) == preset(name)
    samples = play(snapshot(name), 60)
    assert -26 <= pyloudnorm.Meter(SAMPLE_RATE).integrated_loudness(samples) <= -16
    assert abs(samples).max() < 0.75
    assert abs(samples.mean(axis=0)).max() < 1e-4
    assert seam_db(samples) < 1.5
    assert -16 < width(samples) < 0  # stereo, and still whole in mono
    assert band(samples, 300, 8000) > -10  # what a phone's speaker can play


def test_the_seam_measure_hears_a_small_step_at_each_block():
    samples = play(snapshot(), 5)
    stepped = samples + 0.002 * ((np.arange(len(samples))[:, None] - 24) // 4800 % 2)
    assert seam_db(stepped) > 6


@pytest.mark.parametrize("index", range(8), ids=EMOTIONS)
def test_a_preview_holds_a_melody_until_the_very_end_of_life(index):
    phase = ("stable", "conservation", "declining", "terminal")[index % 4]
    token = pressed("pressed", emotion=EMOTIONS[index], phase=phase, seed=index)
    assert len(onsets(between(play(token, 55), 5, 55))) >= 4


def test_birth_is_one_low_sine_that_gathers_over_minutes():
    minute = play(pressed("birth", age_seconds=0), 60)
    hz, _ = partials(between(minute, 1, 7), within_db=60)
    assert len(hz) == 1
    assert 120 < hz[0] < 260
    levels = [decibels(between(minute, start, start + 15)) for start in (0, 15, 45)]
    assert levels == sorted(levels)
    assert levels[0] < levels[-1] - 5
    grown = play(pressed("live", age_seconds=479), 60)
    assert len(partials(grown)[0]) > len(partials(minute)[0])
    assert len(onsets(grown)) > 1.5 * len(onsets(minute))


def test_a_newborn_sings_in_the_scale_of_the_rack_that_it_inherits():
    birth = pressed("birth", "anxious_volatile")
    assert birth["rack"]["name"] == "emergence"
    assert birth["sonic_character"].startswith("Phrygian")


def test_death_is_whole_tone_dust_that_wears_away_and_never_ends():
    death = pressed("death", phase="terminal", vitality=0)
    dust = death | {"rack": solo("dust/out", preset="terminal_requiem")}
    hz, amplitude = partials(play(dust, 30), within_db=15)
    steps = (midi(hz) - midi(hz[amplitude.argmax()])) / 2
    assert len(steps) >= 4
    assert abs(steps - steps.round()).max() < 0.25
    song = Song(death)
    minute = play(song, 60)
    song.render(240 * SAMPLE_RATE)
    later = play(song, 60)
    assert -60 < decibels(later) < decibels(minute) - 3
    assert len(onsets(later)) < len(onsets(minute))


def test_the_last_tone_falls():
    dying = pressed("death", phase="terminal", vitality=0)
    samples = play(dying | {"rack": solo("last/out", preset="terminal_requiem")}, 26)
    first, last = (partials(between(samples, at, at + 1), 3)[0].mean() for at in (9, 21))
    assert midi(first) - midi(last) == pytest.approx(3.2, abs=0.5)
    assert not between(samples, 25, 26).round(5).any()


def test_the_tune_shrinks_to_one_pitch_before_the_end():
    def pitches(vitality):
        dying = pressed("live", phase="terminal", vitality=vitality)
        rack = solo("tune_note/out", preset="terminal_requiem")
        return len(set(voltages(dying | {"rack": rack}, "tune_note/out", 200)))

    assert pitches(0.09) > pitches(0.035) > pitches(0.005) == 1


@pytest.mark.parametrize(
    ("occasion", "changes", "rack"),
    [
        ("achievement", {}, "thriving_market"),
        ("live", {"age_seconds": 479}, "emergence"),
        ("pressed", {"vitality": 0.2}, "thriving_market"),
        ("pressed", {"vitality": 0.19}, "terminal_requiem"),
        ("live", {"phase": "terminal", "vitality": 0.5}, "terminal_requiem"),
        ("death", {}, "terminal_requiem"),
    ],
)
def test_a_token_holds_the_rack_that_was_playing(occasion, changes, rack):
    token = pressed(occasion, "thriving_market", register=12345, **changes)
    assert token["rack"]["name"] == rack
    assert module_of(token["rack"], "tune")["state"] == {"register": 12345}


def test_a_token_is_what_a_live_listener_hears():
    assert (play(pressed("achievement"), 5) == play(pressed("live"), 5)).all()


def melody(played, seconds=30):
    rack = solo("tune/cv_out")
    module_of(rack, "tune")["params"]["change"] = 0
    rack["cables"] = [cable for cable in rack["cables"] if cable["to"] != "tune/change"]
    heights = voltages(played | {"rack": rack}, "tune/cv_out", seconds)
    return [height for height, _ in itertools.groupby(heights)]


def test_the_token_takes_up_the_tune_where_the_golems_register_stands():
    now = melody(snapshot() | {"register": 0b1011_0010_0111_0100}, 60)
    three_steps_on = melody(snapshot() | {"register": 0b1001_0011_1010_0101})
    assert three_steps_on[:10] == now[3:13]


def test_two_golems_in_one_state_on_one_preset_are_two_individuals():
    def profile(seed):
        """The level of each semitone over three octaves."""
        hz, power = spectrum(play(snapshot(seed=seed), 15))
        semitones = np.bincount(midi(hz[1:]).round().clip(0).astype(int), power[1:])
        return 10 * np.log10(semitones[48:84])

    golems = [profile(seed) for seed in range(1, 6)]
    for one, other in itertools.combinations(golems, 2):
        assert abs(one - other).mean() > 4
    assert len({tuple(melody(snapshot(seed=seed))) for seed in range(1, 6)}) == 5


@pytest.mark.parametrize(
    ("occasion", "mood", "words"),
    [
        (
            "pressed",
            {},
            "Major pentatonic, moderate density, warm, slow clock"
            " — the sound of confident operation",
        ),
        (
            "pressed",
            {"emotion": "sadness", "phase": "declining"},
            "Aeolian, sparse, cold, slow clock — the sound of loss, wearing thin",
        ),
        (
            "death",
            {"emotion": "fear"},
            "Whole tone, sparse, cold, slow clock"
            " — the sound of a signal wearing away, after dread",
        ),
    ],
)
def test_the_character_is_put_into_words(occasion, mood, words):
    assert pressed(occasion, **mood)["sonic_character"] == words


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_a_snapshot_is_small(name):
    assert len(gzip.compress(json.dumps(pressed("pressed", name)).encode())) < 25_000
