import pytest
from django.urls import reverse

from apps.golems.models import BirthRecord, Golem, Intent
from apps.market import clock
from apps.world import prologue, residents
from tests.fixtures.golems import hatch, person
from tests.fixtures.world import turn_without_a_chain
from tests.market.test_clock import price_file

pytestmark = pytest.mark.django_db
HOUR, DAY = 3600, 86_400


def test_a_first_start_lives_a_prologue_and_then_hatches_the_eggs(client):
    began = clock.start_replay("demo", 60).now
    residents.set_count(2)
    assert prologue.begin()
    client.force_login(owner := person())
    answers = {"name": "<i>Ember", "funding": "30", "shares_dreams": "on"}
    laid = client.post(reverse("hatch:index"), answers, follow=True)
    assert "Prologue · day 1 of 4" in laid.text
    assert "<i>Ember" not in laid.text
    egg_url = laid.redirect_chain[0][0]

    turn_without_a_chain(until=lambda: clock.now() >= began + 4 * DAY)
    assert not owner.golems.exists()
    turn_without_a_chain(until=owner.golems.exists)

    ember = owner.golems.get()
    assert (ember.born_at, BirthRecord.objects.get(golem=ember).birth.config.funding) == (
        began + 4 * DAY,
        30,
    )
    assert ember.shared == {"dreams"}
    assert client.get(egg_url).url == ember.get_absolute_url()
    assert prologue.progress() is None
    assert clock.read().speed == 60

    first, second, *heirs = Golem.objects.residents().order_by("pk")
    assert (first.born_at, second.born_at) == (began, began + 40 * HOUR)
    assert (first.is_alive, [heir.parent for heir in heirs]) == (False, [first])
    painted = Intent.objects.filter(payload__occasion="dream").values_list("payload__at", flat=True)
    assert min(painted) > began + 3 * DAY

    client.force_login(person("stranger"))
    assert client.get(egg_url).status_code == 404
    client.logout()
    assert client.get(egg_url).url.startswith(reverse("account_login"))


def test_there_is_none_without_residents_or_on_a_short_price_file(tmp_path):
    clock.start_replay(price_file(tmp_path, range(5000)), 60)
    residents.set_count(3)
    assert not prologue.begin()

    clock.start_replay("demo", 60)
    residents.set_count(0)
    assert not prologue.begin()


def test_residents_thin_out_as_owners_arrive_but_some_stay():
    clock.start_replay("demo", 60)
    residents.set_count(7)
    counts = []
    for name in "abc":
        hatch(owner=(owner := person(name)))
        hatch(owner=owner)
        counts.append(residents.wanted(residents.House.objects.get()))
    while residents.top_up():
        pass

    assert counts == [6, 5, 5]
    assert Golem.objects.residents().count() == 5
