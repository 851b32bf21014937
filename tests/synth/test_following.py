"""Live listening and live editing."""

import copy

import numpy as np
import pytest

from bardo_synth import BLOCK_FRAMES, EMOTIONS, SAMPLE_RATE, Song, SoundError, preset
from bardo_synth.modules import MODULE_TYPES
from bardo_synth.scales import SCALES, ScaleWalk
from tests.synth.listening import (
    decibels,
    event,
    loudest_click_db,
    module_of,
    onsets,
    play,
    rack_of,
    snapshot,
    solo,
    trigger_times,
    voltages,
)


def dark_rack():
    """Low tones through every module that audio passes, so that any click stands out."""
    tone = {"timbre": 0.05, "harmonics": 0.2}
    rack = rack_of(
        "room/out_l",
        shape=(
            "StagesEnvelope",
            {"gate": "gate/always", "attack": 0.3, "decay": 20, "sustain": 0.5},
        ),
        low=("PlaitsOscillator", tone | {"pitch": 50, "level": "shape/out"}),
        high=("PlaitsOscillator", tone | {"pitch": 57}),
        gain=("VCA", {"in": "high/out", "cv": 0.5}),
        mix=("Mixer", {"in_1": ("low/out", 0.5), "in_2": "gain/out"}),
        veil=("RipplesSvf", {"in": "mix/out"}),
        cloud=("CloudsGranular", {"in_l": "veil/out", "position": 0, "texture": 1}),
        room=("DattorroReverb", {"in_l": "cloud/out_l", "in_r": "cloud/out_r"}),
    )
    rack["cables"][-1]["from"] = "room/out_r"
    return rack


def clicks_through(racks):
    song = Song(snapshot(racks[0]))
    parts = [play(song, 1)]
    for rack in racks[1:]:
        song.follow(snapshot(rack))
        parts.append(play(song, 0.4))
    return loudest_click_db(np.concatenate(parts))


def knobs():
    for name in ("shape", "low", "gain", "mix", "veil", "cloud", "room"):
        kind = MODULE_TYPES[module_of(dark_rack(), name)["type"]]
        # These make treble on purpose, which the measure would take for clicks.
        for knob in kind.CONTROLS.keys() - {"timbre", "engine", "pitch", "size", "texture"}:
            yield name, knob, kind.CONTROLS[knob]


KNOBS = sorted(knobs())


@pytest.mark.parametrize(("name", "knob", "control"), KNOBS, ids=[f"{k[0]} {k[1]}" for k in KNOBS])
def test_throwing_a_knob_from_end_to_end_does_not_click(name, knob, control):
    racks = [dark_rack() for _ in range(4)]
    for rack, value in zip(racks[1:], (control.high, control.low, control.high), strict=True):
        module_of(rack, name)["params"][knob] = value
    assert clicks_through(racks) < -60


@pytest.mark.parametrize("index", range(len(dark_rack()["cables"])))
def test_pulling_a_cable_and_plugging_it_back_does_not_click(index):
    pulled = dark_rack()
    del pulled["cables"][index]
    assert clicks_through([dark_rack(), pulled, dark_rack()]) < -60


def test_other_edits_do_not_click():
    quieter = dark_rack() | {"master_level": 0.1}
    leaning = dark_rack() | {"listener_sliders": {"brightness": 0, "depth": 10, "warmth": 10}}
    retyped = dark_rack()
    module_of(retyped, "gain").update(type="RipplesSvf", params={})
    others = [dark_rack() | {"name": f"other {number}"} for number in range(6)]
    assert clicks_through([dark_rack(), quieter, leaning, retyped, dark_rack(), *others]) < -60


def test_two_modules_may_swap_places_though_both_wirings_together_would_be_a_cycle():
    sine = ("PlaitsOscillator", {"timbre": 0})
    one = rack_of("b/out", o=sine, a=("VCA", {"in": "o/out"}), b=("VCA", {"in": "a/out"}))
    other = rack_of("a/out", o=sine, b=("VCA", {"in": "o/out"}), a=("VCA", {"in": "b/out"}))
    assert clicks_through([one, other, one]) < -60


def test_an_edit_undone_before_it_has_finished_leaves_the_rack_whole():
    rack = rack_of("o/out", o=("PlaitsOscillator", {"timbre": 0, "harmonics": 0}))
    song = Song(snapshot(rack))
    before = decibels(play(song, 2)[SAMPLE_RATE:])
    song.follow(snapshot(rack | {"cables": []}))
    song.render(BLOCK_FRAMES)
    song.follow(snapshot(rack))
    assert decibels(play(song, 2)[SAMPLE_RATE:]) == pytest.approx(before, abs=0.1)


def difference_after_following(newer, seconds):
    steady, moved = Song(snapshot()), Song(snapshot())
    play(steady, 4), play(moved, 4)
    moved.follow(newer)
    return play(moved, seconds) - play(steady, seconds)


def test_following_the_same_snapshot_changes_nothing():
    assert not difference_after_following(snapshot(), 3).any()


@pytest.mark.parametrize(
    "newer",
    [
        snapshot(emotion="fear"),
        snapshot(phase="declining"),
        snapshot("deep_dream"),
        snapshot(solo("lead/out")),
        snapshot(preset("ambient_default") | {"master_level": 0.3}),
    ],
    ids=["emotion", "phase", "preset", "cables", "knob"],
)
def test_a_change_is_heard_within_two_blocks(newer):
    assert decibels(difference_after_following(newer, 0.2)) > -50


def test_a_refused_snapshot_leaves_the_song_playing():
    song = Song(snapshot())
    with pytest.raises(SoundError):
        song.follow(snapshot(pleasure=float("nan")))
    assert (play(song, 1) == play(snapshot(), 1)).all()


def test_an_edit_keeps_the_tail_ringing():
    song = Song(snapshot(dark_rack()))
    before = decibels(play(song, 3)[-SAMPLE_RATE:])
    emptied = dark_rack()
    emptied["modules"] = [module_of(emptied, "room")]
    emptied["cables"] = emptied["cables"][-2:]
    song.follow(snapshot(emptied))
    assert before - 20 < decibels(play(song, 1.5)[-SAMPLE_RATE:]) < before


def test_the_loop_rolls_forward_without_skipping_or_repeating_an_event():
    rack = rack_of("v/out", v=("VCA", {"cv": "gate/trade_event"}))

    def at_tick(tick):
        events = [event(at - tick, "trading.swap_executed") for at in (-20.5, -15.5)]
        return snapshot(rack) | {"captured_at_tick": tick, "recent_events": events}

    song, times = Song(at_tick(0)), []
    for tick in range(6):
        song.follow(at_tick(tick))
        times += [3 * tick + time for time in trigger_times(song, "gate/trade_event", 3)]
    assert times == pytest.approx([9.5, 14.5])


def racing(rack):
    """Snapshots of a world at full speed, where no two in a row feel the same."""
    generator = np.random.default_rng(4)
    plain = [snapshot(rack, emotion) for emotion in EMOTIONS]
    for tick in range(10_000):
        newer = copy.copy(plain[generator.integers(8)])
        momentum = {"compounding_momentum": generator.random()}
        newer["cortical_state"] = newer["cortical_state"] | momentum
        yield newer | {"captured_at_tick": 7 * tick, "register": int(generator.integers(1 << 32))}


def test_twenty_snapshots_a_second_still_make_unhurried_music():
    snapshots = racing("ambient_default")
    song, parts, keys = Song(next(snapshots)), [], []
    for _ in range(400):
        song.follow(next(snapshots))
        parts.append(song.render(SAMPLE_RATE // 20))
        keys.append(song._layers[-1].patch.values["cv/key"])
    samples = np.concatenate(parts).astype(np.float64)
    assert np.count_nonzero(np.diff(keys)) <= 1
    assert 5 <= len(onsets(samples)) <= 27
    assert abs(decibels(samples) - decibels(play(snapshot(), 20))) < 4


def test_a_scale_turns_into_another_by_one_note_a_second():
    walk = ScaleWalk()
    walk.follow(0, 0.0)
    path = [set(walk.follow(2, 0.0)) for _ in range(70)]
    changes = [block for block in range(1, 70) if path[block] != path[block - 1]]
    assert changes == [10, 20, 30, 40]
    assert all(len(path[block] - path[block - 1]) == 1 for block in changes)
    assert all({0, 7} <= scale for scale in path)
    assert path[-1] == set(SCALES["Phrygian"])


def test_a_newer_register_waits_for_the_end_of_the_phrase():
    turing = ("TuringMachine", {"clock": "gate/gamma_clock", "change": 0, "length": 8})
    played = snapshot(rack_of("t/cv_out", t=turing))
    song = Song(played | {"register": 0})
    voltages(song, "t/cv_out", 3)
    song.follow(played | {"register": 0xFF})
    assert [*voltages(song, "t/cv_out", 7)[::10]] == [0, 0, 0, 0, 0, 24, 24]
