import pytest

from apps.golems import heartbeat
from apps.golems.models import BirthRecord, Golem, Mind
from apps.market import clock
from apps.market.models import WorldClock
from apps.world import residents, turning
from tests.fixtures.golems import begin_world, hatch, retire
from tests.fixtures.world import fail_intents


@pytest.fixture(autouse=True)
def began(db, monkeypatch):
    monkeypatch.setattr(turning, "LONGEST_TURN_SECONDS", 0)
    monkeypatch.setattr(turning.minting, "sweep", lambda: None)  # as if another worker had them
    return begin_world().now


def test_time_waits_while_nobody_lives(began):
    turning.turn()

    assert (clock.now(), clock.read().waiting_for) == (began, WorldClock.Wait.NOBODY_LIVES)


def test_time_waits_for_a_mint_to_finish_or_fail(began):
    hatch()
    turning.turn()
    assert (clock.now(), clock.read().waiting_for) == (began, WorldClock.Wait.CHAIN)

    fail_intents()
    turning.turn()
    assert (clock.now(), clock.read().waiting_for) == (began + 3600, "")
    assert Mind.objects.get().due_at > clock.now()


def test_time_waits_for_ticks_that_a_crash_left_undone(began):
    hatch()
    fail_intents()
    clock.step()
    turning.turn()

    assert clock.now() == began + 3600
    assert Golem.objects.get().vitals.tick > 0


def test_one_crashing_golem_does_not_stop_the_rest(monkeypatch):
    broken, sound = hatch(), hatch()
    fail_intents()
    real_beat, tried = heartbeat.beat, []

    def beat(golem_id, until):
        tried.append(golem_id)
        return 1 / 0 if golem_id == broken.pk else real_beat(golem_id, until=until)

    monkeypatch.setattr(heartbeat, "beat", beat)
    turning.turn()
    turning.turn()

    assert tried == [broken.pk, sound.pk, sound.pk]


def test_residents_are_kept_alive_and_varied():
    residents.keep(3)
    hatched = [residents.top_up() for _ in range(4)]
    configs = [record.birth.config for record in BirthRecord.objects.all()]

    assert hatched[3] is None
    assert len({golem.name for golem in hatched[:3]}) == 3
    assert len({(each.strategy.name, each.strategy.risk, each.funding) for each in configs}) == 3

    retire(hatched[0])
    assert residents.top_up().parent == hatched[0]

    residents.keep(1)
    retire(hatched[1])
    assert residents.top_up() is None
