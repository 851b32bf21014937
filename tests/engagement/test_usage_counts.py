import pytest
from django.core import serializers
from django.test import Client
from django.urls import reverse

from apps.engagement.metrics import anonymous_ids, measuring, occasions
from apps.engagement.models import Occasion, Visit
from apps.golems import inbox
from apps.golems.mind.protocol.letters import Feed
from apps.golems.models import Golem
from tests.fixtures.golems import begin_world, hatch, live_for, person

pytestmark = pytest.mark.django_db
REFRESH = {"Bardo-Refresh": "1"}
HOUR, DAY = 3600, 86_400


def owner_called(name, **config):
    client = Client()
    client.force_login(user := person(name))
    return client, hatch(owner=user, **config)


def values():
    return {signal.name: signal.value for signal in measuring.measure()}


def test_with_nothing_to_count_no_figure_is_shown():
    assert set(values().values()) == {None}


def test_visits_are_counted_from_pages_and_name_nobody(wall, client):
    begin_world()
    (faithful, golem), (fickle, _) = owner_called("faithful"), owner_called("fickle")
    client.force_login(person("collector"))
    for each in (faithful, fickle, client):
        each.get(reverse("my_golems:index"))
    wall.pass_time(60)
    faithful.get(golem.get_absolute_url(), headers=REFRESH)
    wall.pass_time(31 * 60)
    faithful.get(golem.get_absolute_url(), headers=REFRESH)
    assert [visit.seconds for visit in Visit.objects.order_by("pk")] == [60, 0]

    wall.pass_time(8 * DAY)
    faithful.get(reverse("solaris:index"))
    wall.pass_time(200)
    faithful.get(reverse("my_golems:index"))

    found = values()
    assert found["Length of a check-in"] == 30
    assert found["Length of a visit to the world"] == 200
    assert found["Visits a day"] == 1
    assert found["Owners who visit each day"] in (3 / 18, 3 / 20)  # the latter over a midnight
    assert found["Owners who use the world pages"] == found["Retention at 7 days"] == 0.5
    assert found["Retention at 30 days"] is None
    assert "faithful" not in serializers.serialize("json", Visit.objects.all())


def test_a_key_depends_on_the_servers_secret(settings):
    before = anonymous_ids.owner_key(1)
    settings.SECRET_KEY = "another"

    assert (
        len(
            {
                before,
                anonymous_ids.owner_key(1),
                anonymous_ids.owner_key(2),
                anonymous_ids.golem_key(1),
            }
        )
        == 4
    )


def test_answers_to_what_happens_in_a_life_are_counted(wall):
    begin_world()
    spendthrift = {
        "funding": 25,
        "heartbeat": {
            "base_interval_seconds": 30,
            "base_deliberation_threshold": 0.05,
            "max_daily_cost_usd": 25,
        },
        "safety": {"max_daily_spend_usd": 25},
        "mortality": {"stochastic": {"hayflick_days": 2}},
    }
    occasions.sweep()
    (devoted, loved), (_, left) = (owner_called(name, **spendthrift) for name in "ab")
    live_for(23)
    devoted.get(loved.get_absolute_url())
    live_for(21)
    occasions.sweep()
    devoted.get(reverse("dreams:index", args=[loved.pk]))
    dreams = Occasion.objects.filter(kind="dream")
    seen = dreams.filter(golem_key=anonymous_ids.golem_key(loved.pk)).count()
    inbox.post(loved.pk, Feed(amount=1_000_000))
    live_for(5)
    heir = hatch(owner=loved.owner, parent=Golem.objects.get(pk=loved.pk))
    occasions.sweep()
    occasions.sweep()
    for golem, score in ((loved, 3), (loved, 10), (loved, 11), (left, 0), (heir, 0)):
        devoted.post(reverse("memorial:farewell", args=[golem.pk]), {"score": score})
    assert values()["Deaths with an heir within 48 hours"] is None
    wall.pass_time(49 * HOUR)

    found = values()
    assert found["Dreams seen within 4 hours"] == seen / dreams.count() > 0
    assert found["Declining Golems fed"] == found["Changes of age seen live"] == 0.5
    assert found["Deaths with an heir within 48 hours"] == 0.5
    assert found["Net promoter score of a death"] == 100
