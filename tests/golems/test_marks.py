from unittest.mock import patch

import pytest

from apps.events import log
from apps.events.models import GolemEvent
from apps.golems import hatching, inbox, looks, mind, outcomes
from apps.golems.mind.protocol.events.conduct import Swapped
from apps.golems.mind.protocol.events.learning import HeuristicFormed
from apps.golems.mind.protocol.events.life import PhaseChanged, RegimeChanged
from apps.golems.mind.protocol.letters import Press
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem
from apps.nfts.mint_orders import read_order
from tests.fixtures.animation import set_vitals
from tests.fixtures.golems import begin_world, hatch, live_for, person, retire


@pytest.fixture
def owner(db):
    begin_world()
    return person()


def hatch_as(rarity, **how):
    with patch.object(hatching, "draw_rarity", return_value=rarity):
        return hatch(**how)


def befall(golem, *events, day=0, records=()):
    """Stores events that take weeks to come, as a heartbeat would."""
    tick = mind.Outcome(1, golem.born_at + day * DAY, events=list(events), records=list(records))
    outcomes.write(golem.pk, [tick])
    return list(golem.marks.values_list("kind", flat=True))


def event_of(mark):
    return GolemEvent.objects.get(golem_id=mark.golem_id, sequence=mark.sequence)


def test_lived_marks_point_at_their_events_and_leave_earlier_tokens_alone(owner):
    golem = hatch_as("rare", owner=owner, mortality={"immortal": True})
    for _ in range(48):
        live_for(1)
        if golem.marks.filter(kind="marking"):
            break
    inbox.post(golem.pk, Press())
    live_for(1)
    insights = GolemEvent.objects.filter(golem_id=golem.pk, type="grimoire.insight")
    birth, pressed = (read_order(golem.intents.get(key=key)).look for key in ("birth", "pressed-1"))

    assert event_of(golem.marks.get(kind="marking")) == insights.earliest("sequence")
    assert event_of(golem.marks.first()).type == "lifecycle.booted"
    assert (birth.age, birth.rarity) == ("newborn", "rare")
    assert [mark.kind for mark in birth.marks] == ["birthmark", "birthmark", "own_iris"]
    assert "marking" in [mark.kind for mark in pressed.marks]


def test_a_crash_scars_once_and_its_event_outlasts_the_thinning(owner):
    golem = hatch_as("common", owner=owner)
    over = RegimeChanged(text="It is over.", previous="crisis", regime="volatile")
    begun = RegimeChanged(text="It has begun.", previous="volatile", regime="crisis")

    assert befall(golem, begun) == []
    assert befall(golem, over, begun, over) == ["scar"]
    assert befall(golem, over, day=4) == ["scar", "scar"]
    log.thin(golem.pk, before=golem.born_at + 9 * DAY)
    assert [event_of(mark).payload for mark in golem.marks.all()] == [over, over]


def test_the_rarer_marks_come_at_their_thresholds(owner):
    golem = hatch_as("common", owner=owner)
    trade = {"text": "Sold.", "trade_id": 1, "heuristic_id": 1, "price": 1, "permit_id": 1}
    win, loss, buy = (Swapped(**trade, side="sell", pnl=pnl) for pnl in (1, -1, None))
    setting = {
        "regime": "calm",
        "situation": (0,) * 5,
        "pad": (0,) * 3,
        "origin": {"kind": "dream"},
    }
    first = Entry(
        id=1, at=0, type="heuristic", title="", text="", generation=0, tested_age=0, **setting
    )

    def heuristics(*numbers):
        news = (HeuristicFormed(text="New.", entry_id=n, confidence=0.5) for n in numbers)
        return befall(golem, *news, records=[first.model_copy(update={"id": n}) for n in numbers])

    assert befall(golem, loss, buy, *[win] * 99) == []
    assert befall(golem, win, win) == ["radiance"]
    assert heuristics(*range(99, 108)) == ["radiance"]
    assert heuristics(108) == ["radiance", "regalia"]
    rescue = PhaseChanged(previous="terminal", phase="declining", vitality=0.2)
    assert befall(golem, rescue)[-1] == "seam"


def test_an_heir_has_a_ghost_the_tier_and_only_an_elders_iris(owner):
    parent = retire(hatch_as("rare", owner=owner))
    looks.raise_reputation(parent.pk, 3)
    looks.raise_reputation(parent.pk, 2)
    set_vitals(parent, age_seconds=14 * DAY)
    heir = hatch_as("common", owner=owner, parent=parent)
    last = hatch_as("common", owner=owner, parent=retire(heir))
    looks.raise_reputation(parent.pk, 4)
    _, birthmark, iris = looks.worn(parent.pk)

    assert looks.worn(heir.pk) == (
        ("ghost", birthmark.pattern),
        ("parents_iris", iris.pattern),
    )
    assert [mark.kind for mark in looks.worn(last.pk)] == ["ghost"]
    assert list(Golem.objects.order_by("pk").values_list("reputation", flat=True)) == [3, 3, 4]


def test_only_commons_that_dreamed_since_the_last_other_earn_pity(owner):
    for rarity, dreams in (("common", 1), ("rare", 0), ("common", 2), ("common", 0), ("common", 1)):
        golem = hatch_as(rarity, owner=owner)
        set_vitals(golem, counts=golem.mind.vitals["counts"] | {"dreams": dreams})
    with patch.object(hatching, "draw_rarity", return_value="common") as drawing:
        hatch(owner=owner)
        hatch(owner=person("stranger"))

    assert [call.args[1] for call in drawing.call_args_list] == [2, 0]
