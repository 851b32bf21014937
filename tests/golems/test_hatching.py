import pytest

import bardo_synth
from apps.common.errors import Refusal
from apps.golems import hatching, racks, stored_records
from apps.golems.mind.protocol.records import Entry
from apps.golems.models import Golem
from apps.market import clock
from apps.market.models import WorldClock
from tests.fixtures.golems import begin_world, hatch, live_for, person, retire

A_DAY_TO_LIVE = {"stochastic": {"hayflick_days": 1}}


@pytest.fixture
def owner(db):
    begin_world()
    return person()


def test_an_heir_takes_the_rack_and_what_was_known(owner):
    parent = hatch(owner=owner)
    racks.set_rack(parent, bardo_synth.preset("minimal_drone"))
    live_for(24)
    heir = hatch("Ember II", owner, retire(parent))

    assert (heir.generation, heir.founder, heir.rack["name"]) == (1, parent, "minimal_drone")
    assert {each.origin.golem_id for each in stored_records.newest(heir.pk, Entry)} >= {parent.pk}


def test_only_a_dead_golems_owner_hatches_its_one_heir(owner):
    parent = hatch(owner=owner)
    with pytest.raises(Refusal, match="still lives"):
        hatch(owner=owner, parent=parent)
    retire(parent)
    with pytest.raises(Refusal, match="Only the owner"):
        hatch(owner=person("stranger"), parent=parent)
    hatch(owner=owner, parent=parent)
    with pytest.raises(Refusal, match="already has an heir"):
        hatch(owner=owner, parent=parent)


def test_a_death_can_hatch_its_own_heir(owner):
    doomed = hatch(owner=owner, mortality=A_DAY_TO_LIVE, succession={"auto": True})
    live_for(25)

    assert Golem.objects.get(parent=doomed).name == "Ember II"


@pytest.mark.parametrize(
    ("name", "generation", "heir"),
    [
        ("Ember", 0, "Ember II"),
        ("Ember III", 2, "Ember IV"),
        ("Model X", 0, "Model X II"),
        ("a" * 40, 47, "a" * 35 + " XLIX"),
    ],
)
def test_heirs_are_numbered(name, generation, heir):
    assert hatching.heir_name(Golem(name=name, generation=generation)) == heir


def test_an_owner_has_limits(owner, monkeypatch):
    monkeypatch.setattr(hatching, "MOST_LIVING", 1)
    monkeypatch.setattr(hatching, "MOST_HATCHED_A_DAY", 1)
    first = hatch(owner=owner)
    with pytest.raises(Refusal, match="1 living Golems"):
        hatch(owner=owner)
    retire(first)
    with pytest.raises(Refusal, match="in a day"):
        hatch(owner=owner)


def test_nobody_is_born_after_the_last_price(owner):
    clock.wait(WorldClock.Wait.PRICES_ENDED)
    with pytest.raises(Refusal, match="run out"):
        hatch(owner=owner)
