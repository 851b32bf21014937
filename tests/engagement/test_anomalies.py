"""What stands out: anomalies, the ring, the Playbook's changes and the tiers of news."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.engagement.checkin import anomalies, playbook_diff
from apps.events.models import GolemEvent
from apps.golems import stored_records
from apps.golems.mind.protocol.events.life import PhaseChanged
from apps.golems.mind.protocol.records import Hour, PlaybookLine
from apps.portal.hearth.recent_ticks import RING_TICKS, tick_summary


def line(key, rank="shadow", confidence=0.5):
    fields = {"title": "Rule", "method": "trend", "wins": 0, "losses": 0}
    return PlaybookLine(heuristic_id=key, rank=rank, confidence=confidence, **fields)


@given(st.lists(st.floats(1, 2), min_size=8, max_size=48), st.data())
def test_only_the_outlier_is_a_spike(steps, data):
    assert anomalies.spikes(steps) == set()
    place = data.draw(st.integers(0, len(steps) - 1))
    steps[place] = -11
    assert anomalies.spikes(steps) == {place}


def test_a_clock_quickens_only_when_it_falls_faster_than_it_did():
    steady = [1 - 0.005 * hour for hour in range(49)]
    fed = [value + 0.3 * (hour > 10) for hour, value in enumerate(steady)]
    hurried = [value - 0.01 * max(0, hour - 42) for hour, value in enumerate(steady)]

    quickening = [anomalies.is_quickening(each, 0.02) for each in (steady, fed, hurried, [1, 0])]
    assert quickening == [False, False, True, False]


def test_a_crash_and_a_drained_purse_are_put_into_words(household):
    *hours, last = stored_records.newest(household.golem.pk, Hour, anomalies.HOURS_READ)[::-1]
    ruin = {"price": 0.8 * hours[-1].price, "economic": 0.4}
    found = dict(anomalies.anomalies(household.golem, [*hours, last.model_copy(update=ruin)]))

    assert found["price"].startswith("ETH fell 20% in an hour")
    assert found["economic"].endswith("to 40% in six hours.")


def test_the_ring_blazes_and_the_thread_ripples_only_when_the_mind_did(household):
    golem = household.golem
    ticks = GolemEvent.objects.filter(golem_id=golem.pk, type="heartbeat.tick").order_by("-tick")
    deep = ticks.filter(data__tier=2).first().tick
    at_that = list(ticks.filter(tick__lte=deep)[:RING_TICKS])
    idle = list(ticks.filter(data__tier=0)[:RING_TICKS])

    assert tick_summary(at_that, owner=True).thought_deeply
    assert tick_summary(at_that, owner=True).ring[deep % RING_TICKS].tone == "tier-2 newest"
    assert not tick_summary(idle, owner=True).thought_deeply
    assert not tick_summary(at_that, owner=False).surprise

    rippled = ticks.filter(data__ripple=True).first().tick
    ticks.filter(tick__gt=rippled).delete()
    ripples = sum(event.payload.ripple for event in ticks[:8])
    assert household.owner.get(golem.get_absolute_url()).text.count("marks ripple") == ripples > 0


def test_the_playbook_names_each_kind_of_change():
    before = [line(1, "candidate"), line(2, "tactical"), *map(line, (3, 4, 5, 6))]
    now = [line(1, "tactical"), line(2), line(3, confidence=0.6), line(4, confidence=0.35)]
    changes = playbook_diff.changes(before, [*now, line(5, confidence=0.49), line(7)])

    verdicts = ["promoted", "demoted", "gained", "lost", "", "new", "burned"]
    assert [change.verdict for change in changes] == verdicts


@pytest.mark.parametrize(
    ("previous", "phase", "tier"),
    [
        ("conservation", "declining", "critical"),
        ("declining", "terminal", "critical"),
        ("terminal", "declining", "high"),
        ("stable", "conservation", "high"),
    ],
)
def test_only_real_danger_is_red(previous, phase, tier):
    assert PhaseChanged(previous=previous, phase=phase, vitality=0.2).toast_urgency() == tier
