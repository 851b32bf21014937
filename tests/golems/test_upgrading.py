"""A life carries on, and still replays, when a release changes the mind's rules or its state."""

from copy import deepcopy

import pytest

from apps.golems import audit, heartbeat, inbox, mind, outcomes, replay, upgrading
from apps.golems.mind import storage
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.mind.trading import ledger
from apps.golems.models import Checkpoint, InboxLetter, Mind
from apps.market import clock
from tests.fixtures.golems import begin_world, hatch, live_for, person


@pytest.fixture
def elder(db, monkeypatch):
    """It has lived under rules in which the rent was double."""
    begin_world()
    with monkeypatch.context() as earlier:
        earlier.setattr(ledger, "RENT_PER_HOUR", 2 * RENT_PER_HOUR)
        golem = hatch(owner=person())
        inbox.post(golem.pk, letters.Feed(amount=DOLLAR))
        live_for(7)
    assert len(set(replay.digests(golem.pk))) == 2
    Mind.objects.update(rules=mind.RULES - 1)
    return golem


def test_a_life_under_older_rules_replays_from_its_checkpoint(elder):
    unread = inbox.post(elder.pk, letters.Feed(amount=3 * DOLLAR))
    upgrading.upgrade_minds()
    taken = Checkpoint.objects.get()
    live_for(7)
    upgrading.upgrade_minds()

    assert taken.entries
    assert bytes(Checkpoint.objects.get().state) == bytes(taken.state)
    assert list(audit.problems()) == list(audit.replay_problems()) == []
    InboxLetter.objects.filter(pk=unread.pk).delete()
    assert len(list(audit.replay_problems())) == 1


def test_no_tick_is_lived_before_the_checkpoint_is_taken(elder):
    clock.step()

    assert heartbeat.beat_together([elder.pk], until=clock.now()) == 0
    assert ["lives under rules" in each for each in audit.problems()] == [True]


def test_a_damaged_life_holds_up_no_others_upgrade(elder):
    sound = hatch("Wick")
    Mind.objects.update(rules=mind.RULES - 1)
    Mind.objects.filter(pk=elder.pk).update(state=b"\x01nonsense")

    upgrading.upgrade_minds()

    assert [each.pk for each in Checkpoint.objects.all()] == [sound.pk]


def test_a_stored_state_passes_through_each_later_step_once(elder, monkeypatch):
    before = outcomes.state_of(Mind.objects.get())
    monkeypatch.setattr(storage, "UPGRADES", later := deepcopy(storage.UPGRADES))
    later.step(to=later.version + 1)(lambda state: state.update(tick=state["tick"] + 1))
    later.step(to=later.version + 1)(lambda state: state.update(tick=state["tick"] * 2))

    upgrading.upgrade_minds()

    assert outcomes.state_of(Mind.objects.get()).tick == (before.tick + 1) * 2
    assert Mind.objects.get().vitals["tick"] == (before.tick + 1) * 2
