import pytest
from django.db import OperationalError

from apps.events import audit as events_audit
from apps.golems import audit, quarantine, replay, spectre_marks
from apps.golems.models import BirthRecord, Golem, Mind
from apps.market import clock
from apps.market.models import WorldClock
from apps.world import due_ticks, residents, world_step
from tests.fixtures.golems import begin_world, hatch, retire
from tests.fixtures.world import fail_intents


@pytest.fixture(autouse=True)
def began(db, monkeypatch):
    monkeypatch.setattr(world_step, "LONGEST_RUN_SECONDS", 0)
    monkeypatch.setattr(world_step.minting, "sweep", lambda: None)  # as if another worker had them
    return begin_world().now


def test_time_waits_while_nobody_lives(began):
    world_step.advance()

    assert (clock.now(), clock.read().waiting_for) == (began, WorldClock.Wait.NOBODY_LIVES)


def test_time_waits_for_a_mint_to_finish_or_fail(began):
    hatch()
    world_step.advance()
    assert (clock.now(), clock.read().waiting_for) == (began, WorldClock.Wait.CHAIN)

    fail_intents()
    world_step.advance()
    assert (clock.now(), clock.read().waiting_for) == (began + 3600, "")
    assert Mind.objects.get().due_at > clock.now()


def test_time_waits_for_ticks_that_a_crash_left_undone(began):
    hatch()
    fail_intents()
    clock.step()
    world_step.advance()

    assert clock.now() == began + 3600
    assert Golem.objects.get().vitals.tick > 0


def ticks_of(golem):
    return Golem.objects.get(pk=golem.pk).vitals.tick


def test_a_broken_golem_is_set_aside_while_the_rest_live_on(began, wall):
    broken, sound = hatch(), hatch()
    mind = Mind.objects.filter(pk=broken.pk)
    whole = mind.get().state
    mind.update(state=b"\x01torn")
    for _ in range(quarantine.MOST_CRASHES):
        assert not quarantine.those_set_aside()
        fail_intents()
        world_step.advance()
        wall.pass_time(quarantine.RETRY_AFTER_CRASH.seconds)
    (reported,) = quarantine.those_set_aside()
    assert (reported.pk, "state is damaged" in reported.trouble) == (broken.pk, True)

    mind.update(state=whole)
    fail_intents()
    world_step.advance()
    assert clock.now() == began + 4 * 3600
    assert ticks_of(broken) == 0 < ticks_of(sound)

    assert [quarantine.bring_back(broken.pk), quarantine.bring_back(broken.pk)] == [True, False]
    world_step.advance()
    assert mind.get().due_at > clock.now()
    stored, again = replay.digests(broken.pk)
    assert stored == again


@pytest.mark.parametrize(("fault", "crashes"), [(ValueError, 1), (OperationalError, 0)])
def test_ticks_that_cannot_be_stored_spoil_no_others_in_their_batch(monkeypatch, fault, crashes):
    first, broken, last = hatch(), hatch(), hatch()
    real_marking = spectre_marks.mark_events

    def mark_events(golem_id, ticks):
        if golem_id == broken.pk:
            raise fault
        real_marking(golem_id, ticks)

    monkeypatch.setattr(spectre_marks, "mark_events", mark_events)
    fail_intents()
    world_step.advance()

    assert ticks_of(first) > ticks_of(broken) == 0 < ticks_of(last)
    assert Mind.objects.get(pk=broken.pk).crashes == crashes
    assert list(audit.problems()) == list(events_audit.problems()) == []


def test_a_pause_outlasts_a_restart_and_is_not_made_up(began, wall):
    golem = hatch()
    fail_intents()
    assert [clock.pause(), clock.pause()] == [True, False]
    clock.start_replay("demo", 60)
    wall.pass_time(100)
    world_step.advance()
    assert (clock.now(), clock.read().is_paused, ticks_of(golem)) == (began, True, 0)

    assert [clock.resume(), clock.resume()] == [True, False]
    wall.pass_time(2)
    world_step.advance()
    world_step.advance()
    assert (clock.now(), due_ticks.lag_seconds()) == (began + 120, 0)
    assert ticks_of(golem) > 0


def test_residents_are_kept_alive_and_varied():
    residents.set_count(3)
    hatched = [residents.top_up() for _ in range(4)]
    configs = [record.birth.config for record in BirthRecord.objects.all()]

    assert hatched[3] is None
    assert len({golem.name for golem in hatched[:3]}) == 3
    assert len({(each.strategy.name, each.strategy.risk, each.funding) for each in configs}) == 3

    retire(hatched[0])
    assert residents.top_up().parent == hatched[0]

    residents.set_count(1)
    retire(hatched[1])
    assert residents.top_up() is None


def test_a_newborn_is_not_hurried_through_the_time_in_which_nobody_lived(began, wall):
    clock.set_speed(60)
    world_step.advance()
    wall.pass_time(3600)
    hatch()
    world_step.advance()  # it waits for the Birth token
    wall.pass_time(2)
    fail_intents()
    for _ in range(30):
        world_step.advance()

    assert clock.now() == began + 2 * 60
