import pytest
from django.db import transaction

from apps.common.errors import Refusal
from apps.common.upgrades import Upgrades
from apps.events import audit, log
from apps.events.models import GolemEvent
from apps.events.schema import PAYLOAD_TYPES, Payload
from apps.events.serializing import to_wire
from apps.golems.mind.protocol.events.learning import DreamDeepened
from apps.golems.mind.protocol.events.life import Booted

pytestmark = pytest.mark.django_db

BORN = Booted(generation=0, inherited=0, funding=50)
ROUTINE = DreamDeepened(text="Deeper.", cycle_id=1, stage="rem")


def write(golem_id, *timed):
    log.append(golem_id, [log.NewEvent(0, at, payload) for at, payload in timed])


def sequences(golem_id):
    return [event.sequence for event in GolemEvent.objects.after(golem_id, 0)]


def test_each_golem_has_its_own_numbers():
    write(1, (0, BORN), (1, ROUTINE))
    write(2, (0, BORN))
    write(1, (2, ROUTINE))

    assert (sequences(1), sequences(2)) == ([1, 2, 3], [1])


def test_events_that_are_rolled_back_leave_no_hole():
    with transaction.atomic():
        write(1, (0, ROUTINE))
        transaction.set_rollback(True)
    write(1, (0, BORN))

    assert sequences(1) == [1]


def test_thinning_takes_only_old_routine_events():
    write(1, (0, ROUTINE), (1, BORN), (2, ROUTINE), (3, ROUTINE))

    assert log.thin(1, before=3) == 2
    assert sequences(1) == [2, 4]
    assert list(audit.problems()) == []


def test_the_audit_finds_a_lost_event():
    write(1, (0, BORN), (1, ROUTINE), (2, ROUTINE))
    GolemEvent.objects.filter(sequence=2).delete()

    assert ["should hold events 1 to 3, but has 2" in each for each in audit.problems()] == [True]


def test_a_stranger_gets_only_public_events_and_fields():
    write(1, (5, BORN), (6, ROUTINE))
    born, routine = GolemEvent.objects.after(1, 0, through=2)

    assert to_wire(routine, owner=False) is None
    assert to_wire(born, owner=True)["funding"] == 50
    assert to_wire(born, owner=False) == {
        "type": "lifecycle.booted",
        "version": 1,
        "timestamp": 5000,
        "golem_id": 1,
        "sequence": 1,
        "tick": 0,
        "generation": 0,
        "inherited": 0,
        "sentence": BORN.sentence(),
    }


def test_no_event_publishes_what_is_the_owners_alone():
    private = {"pad", "clocks", "nav", "text", "last_words", "funding", "band"}

    assert not [name for name, kind in PAYLOAD_TYPES.items() if private & (kind.public or set())]


def test_a_type_cannot_be_taken_twice():
    with pytest.raises(TypeError, match="two events"):

        class Usurper(Payload):
            type = Booted.type


def test_an_old_event_is_read_and_sent_in_todays_shape(monkeypatch):
    write(1, (0, BORN))
    old = {"generation": 0, "inherited": 0, "dollars": 5, "hue": 0.4}
    GolemEvent.objects.update(data=old, version=1)
    monkeypatch.setattr(Booted, "upgrades", Upgrades("A birth"))

    @Booted.upgrades.step(to=2)
    def _drop_the_hue(data):
        del data["hue"]

    @Booted.upgrades.step(to=3)
    def _count_in_dimes(data):
        data["funding"] = 10 * data.pop("dollars")

    write(1, (1, BORN))
    stored, new = GolemEvent.objects.after(1, 0, through=2)

    assert (stored.payload, stored.data, new.version) == (BORN, old, 3)
    assert to_wire(stored, owner=True) | {"sequence": 2, "timestamp": 1000} == to_wire(
        new, owner=True
    )
    with pytest.raises(TypeError, match="next step"):
        Booted.upgrades.step(to=3)(_drop_the_hue)


def test_an_event_of_a_later_release_is_refused_by_name():
    write(1, (0, BORN))
    GolemEvent.objects.update(version=9)

    with pytest.raises(Refusal, match=r"lifecycle\.booted is stored in format 9"):
        to_wire(GolemEvent.objects.get(), owner=True)
    assert ["version 9" in each for each in audit.problems()] == [True]
