"""Twins, and the lineage page that compares heirs with them."""

import json
from contextlib import nullcontext

import pytest
from django.test import Client

from apps.golems import hatching, inbox, mind, outcomes, stored_records
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.legacy import Lore
from apps.golems.mind.protocol.records import Hour
from apps.golems.mind.protocol.terms import DOLLAR, Claim
from apps.golems.models import BirthRecord, Checkpoint, Golem, Mind
from apps.market import clock, history
from apps.operations.personal_data import account_deletion
from apps.portal.templatetags.figures import usd
from apps.trials.models import Twin
from apps.trials.twins import living
from tests.fixtures.cached_worlds import cached_world
from tests.fixtures.golems import begin_world, hatch, live_for, person, retire
from tests.portal.conftest import client_of
from tests.portal.helpers import text_of
from tests.portal.test_privacy import exported

pytestmark = pytest.mark.django_db

SETTINGS = {"funding": 1_000, "strategy": {"name": "liquidity"}, "mortality": {"immortal": True}}
LORE = (Lore(type="insight", claim=Claim(("rally",), "wilder"), confidence=0.5, source_id=1),)
CARE = (
    letters.Feed(amount=200 * DOLLAR),
    letters.Steer(choice="careful"),
    letters.Teaching(channel="lethe", lore=LORE),
    letters.Reconfigure(config=mind.Config(**SETTINGS, daimon={"mood_hours": 3})),
    letters.Pause(),
    letters.Pause(paused=False),
)


def live_an_heir():
    begin_world()
    parent = hatch("Parent", person(), **SETTINGS)
    live_for(5)
    heir = hatch("Heir", parent.owner, retire(parent), **SETTINGS)
    inbox.post(heir.pk, letters.Teaching(channel="library", lore=LORE))
    for letter in CARE:
        live_for(3)
        inbox.post(heir.pk, letter)
    live_for(9)
    living.follow_births_and_deaths()


@pytest.fixture(scope="module")
def _world(django_db_setup, django_db_blocker):
    with cached_world(live_an_heir, django_db_blocker, nullcontext()):
        yield


@pytest.fixture
def heir(_world):
    return Golem.objects.get(name="Heir")


def catch_up():
    for _ in range(10):
        if not living.advance():
            return Twin.objects.get()
    raise AssertionError("it never rests")


def test_a_twin_lived_in_slices_is_the_heirs_birth_and_care_with_no_inheritance(heir):
    twin, last = catch_up(), stored_records.newest(heir.pk, Hour, 1)[0]

    birth = BirthRecord.objects.get(pk=heir.pk).birth.model_copy(update={"inheritance": None})
    state, _ = mind.born(birth, *hatching.warm_up(birth))
    read = heir.inbox.order_by("read_place")
    care = [mind.Delivery(each.read_at, each.letter) for each in read if each.letter in CARE]
    market = (heir.born_at, last.at)
    list(mind.live(state, history.livable(*market), care, history.yields_between(*market)))

    assert len(care) == len(CARE)
    assert twin.hour == last.id > 2 * living.SLICE_HOURS
    assert mind.load_state(bytes(twin.state), list).digest == state.digest
    assert twin.mistakes == mind.vitals(state).portfolio.mistakes != 0
    assert twin.heir_mistakes == last.mistakes


def test_the_twin_of_an_heir_that_inherited_nothing_is_that_heir(heir):
    other = hatch("Plain", heir.owner, funding=1_000, strategy={"name": "holder"})
    Twin.objects.all().delete()
    Twin.objects.create(heir=other)
    inbox.post(other.pk, CARE[0])
    for _ in range(48):
        live_for(1)
        if stored_records.newest(other.pk, Hour, 1)[0].mistakes:
            break

    twin = catch_up()

    assert twin.mistakes == twin.heir_mistakes != 0


def test_it_ends_with_the_heir_though_the_clock_has_stopped(heir):
    assert catch_up().due_at > clock.now()
    heir = retire(heir)

    living.follow_births_and_deaths()
    twin = catch_up()

    assert (twin.status, twin.due_at, bytes(twin.state)) == ("finished", None, b"")
    assert twin.heir_mistakes == heir.vitals.portfolio.mistakes


def test_one_that_dies_first_is_compared_over_the_hours_that_both_lived(heir, monkeypatch):
    end = stored_records.one(heir.pk, Hour, 8).at + 600
    usual = living.letters.deliveries
    retirement = [mind.Delivery(end, letters.Retire())]
    monkeypatch.setattr(
        living.letters,
        "deliveries",
        lambda *span: [each for each in usual(*span) if each.at < end] + retirement,
    )

    twin = catch_up()

    assert (twin.status, twin.hour) == ("died_first", 8)
    assert twin.heir_mistakes == stored_records.one(heir.pk, Hour, 8).mistakes
    page = text_of(client_of(heir.owner), "lineage:index", heir.pk)
    assert "In 7 hours. Its twin died then." in page


def test_a_slice_that_another_worker_lived_first_is_dropped(heir, monkeypatch):
    def overtaken(twin, now):
        Twin.objects.update(hour=5, mistakes=1)
        return {"hour": 13, "mistakes": 2}

    monkeypatch.setattr(living, "_live_slice", overtaken)
    living.advance()

    assert Twin.objects.values_list("hour", "mistakes").get() == (5, 1)


def test_a_damaged_twin_stops_and_an_upgraded_heir_gets_none(heir):
    Twin.objects.update(state=b"\x02damaged")
    assert catch_up().status == "stopped"

    Twin.objects.all().delete()
    row = Mind.objects.get(pk=heir.pk)
    Checkpoint.objects.create(mind=row, state=mind.dump_state(outcomes.state_of(row)), entries=[])
    living.follow_births_and_deaths()

    assert not Twin.objects.exists()
    assert "No twin could be lived" in text_of(client_of(heir.owner), "lineage:index", heir.pk)


def test_only_the_owner_reads_the_comparison_and_it_leaves_with_them(heir):
    twin, record = catch_up(), heir.vitals.volatility
    figures = (usd(twin.mistakes), f"{record.fixed_rule_score:.3f}", "One life is mostly luck")
    clients = (client_of(heir.owner), client_of(person("stranger")), Client())
    pages = [text_of(client, "lineage:index", heir.pk) for client in clients]

    assert [sum(figure in page for figure in figures) for page in pages] == [3, 0, 0]
    assert json.loads(exported(heir.owner)["trials.twin.jsonl"])["mistakes"] == twin.mistakes

    account_deletion.depart(heir.owner)
    living.follow_births_and_deaths()
    assert not Twin.objects.exists()
