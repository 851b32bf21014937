"""The small rules, one at a time."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.golems import mind
from apps.golems.mind.learning.grimoire import with_evidence
from apps.golems.mind.perception.affect import Affect
from apps.golems.mind.perception.oracle import interval_score
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.confidence import effective_confidence
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.terms import DAY, HOUR, OCTANTS, Pad
from tests.golems.mind.lives import SPRING, Story, real, whole_life


def test_the_dice_are_splitmix64():
    dice = Dice(1234567)
    assert [dice.bits(), dice.bits()] == [6457827717110365317, 3203168211198807973]


@pytest.fixture
def insight():
    entry = next(entry for entry in whole_life().records("entry") if entry.type == "insight")
    return entry.model_copy(
        update={"confidence": 0.8, "strength": 1.0, "tested_age": 0, "tags": ()}
    )


def test_confidence_halves_in_its_half_life(insight):
    assert effective_confidence(insight, 7 * DAY) == pytest.approx(0.4)
    assert effective_confidence(insight, 700 * DAY) == 0.05
    for change, days in (
        ({"strength": 2.0}, 14),
        ({"type": "warning"}, 30),
        ({"tags": ("bloodstain",)}, 21),
    ):
        assert effective_confidence(insight.model_copy(update=change), days * DAY) == pytest.approx(
            0.4
        )


def test_evidence_is_added_to_what_has_not_faded(insight):
    assert with_evidence(insight, [True, True, False], 7 * DAY).confidence == 0.45


@given(st.floats(-5, 5), st.floats(0, 5), st.floats(-9, 9))
def test_an_interval_scores_its_width_plus_a_penalty_for_missing(low, width, actual):
    distance = max(0, abs(actual - low - width / 2) - width / 2)
    assert interval_score(low, low + width, actual, 0.8) == pytest.approx(
        width + 10 * distance, abs=1e-9
    )


@pytest.mark.parametrize("claimed", [0.6, 0.95])
def test_ranges_cover_whatever_share_they_are_set_to_claim(claimed):
    story = Story(real(SPRING, 3), f"oracle.target_coverage = {claimed}").live()
    assert story.records("day")[-1].coverage == pytest.approx(claimed, abs=0.03)


@pytest.mark.parametrize("emotion", OCTANTS)
def test_outcomes_lead_to_the_emotion_of_their_octant(emotion):
    affect = Affect(Pad())
    for age in range(60, HOUR, 60):
        affect.feel(Pad(*(0.3 if up else -0.3 for up in OCTANTS[emotion])), 60, age, 2, vitality=1)
        affect.rename(age)
    assert affect.emotion == emotion


def test_feeling_moves_risk_and_attention():
    calm = Affect(Pad())
    afraid = Affect(Pad(), pad=Pad(-0.5, 0.5, -0.5), emotion="fear")
    angry = Affect(Pad(), pad=Pad(-0.2, 0.2, 0.2), emotion="anger")
    assert (afraid.risk_factor, calm.risk_factor, angry.risk_factor) == (0.6, 1.0, 1.05)
    assert afraid.threshold_factor == pytest.approx(0.72)


def test_the_song_loops_the_last_thirty_ticks_and_steps_its_register():
    story, moments = Story(real(SPRING, 0.4)), []
    story.live(lambda state: moments.append(mind.moment(state)))
    assert all(b.register >> 1 == a.register & (2**31 - 1) for a, b in pairwise(moments))

    loop = moments[-1].recent_events
    times = [timed.relative_time_seconds for timed in loop]
    assert times == sorted(times)
    assert times[0] == -30
    assert times[-1] < 0
    heard = [
        timed.event.payload["predictions_resolved"]
        for timed in loop
        if timed.event.type == "clock.theta_tick"
    ]
    assert heard == [
        len(tick.marks.replace(".", "")) for tick in story.events("heartbeat.tick")[-30:]
    ]

    asleep = [moment.cortical_state.creative_mode for moment in moments]
    assert any(asleep)
    assert [bool(moment.held_gates) for moment in moments[30:]] == asleep[:-30]


def test_numbers_read_well():
    assert [words.dollars(n) for n in (0, 4_000, -1_234_560_000)] == [
        "$0.00",
        "$0.004",
        "$1,234.56",
    ]
    assert [words.signed(n) for n in (0.0004, -0.0123, 0.5)] == ["+0.04%", "−1.2%", "+50%"]
    assert [words.span(n) for n in (5, HOUR, DAY, 9 * DAY)] == [
        "one minute",
        "one hour",
        "24 hours",
        "9 days",
    ]
    assert [words.count(n, "loss", "losses") for n in (0, 1, 2_000)] == [
        "no losses",
        "one loss",
        "2,000 losses",
    ]
