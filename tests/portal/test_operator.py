import pytest
from django.urls import reverse

from apps.golems.models import Golem
from apps.market import clock
from apps.market.models import WorldClock
from apps.world import skipping
from apps.world.models import Skip
from tests.fixtures.golems import hatch
from tests.fixtures.world import turn_without_a_chain


@pytest.fixture
def operator(people):
    clock.set_speed(1)
    return people.stranger


def skip(operator, goal, golem=""):
    return operator.post(reverse("operator:skip"), {"goal": goal, "golem": golem}, follow=True)


def arrive(operator):
    turn_without_a_chain(until=lambda: not skipping.under_way())
    return operator.get(reverse("operator:index"))


@pytest.mark.parametrize(("typed", "speed"), [("600", 600), ("3,600×", 3600), (" MAX", None)])
def test_the_speed_changes(operator, typed, speed):
    operator.post(reverse("operator:set-speed"), {"speed": typed})

    assert clock.read().speed == speed


@pytest.mark.parametrize("typed", ["0", "1,5", "1.5", "-3", "100001", "fast"])
def test_a_wrong_speed_is_named(operator, typed):
    response = operator.post(reverse("operator:set-speed"), {"speed": typed})

    assert "Write a whole number from 1 to 100,000" in response.text
    assert clock.read().speed == 1


def test_a_skip_lives_every_tick_and_stops_while_the_dream_lasts(operator, people):
    assert "to the next dream" in skip(operator, "dream").text
    page = arrive(operator)

    golem = Golem.objects.get()
    assert golem.vitals.dreaming
    assert golem.vitals.tick > 4 * 12
    assert (page.context["arrived_at"], clock.read().speed) == (people.golem, 1)


def test_a_skip_waits_for_the_chosen_golem(operator):
    sooner, later = (hatch(mortality={"stochastic": {"hayflick_days": 1}}) for _ in range(2))
    Golem.objects.filter(pk=sooner.pk).update(hidden=True)
    assert "has died, or is hidden" in skip(operator, "death", sooner.pk).text

    skip(operator, "death", later.pk)

    assert arrive(operator).context["arrived_at"] == later


def test_a_skip_can_be_stopped_and_gives_up_by_itself(operator, monkeypatch):
    skip(operator, "death")
    operator.post(reverse("operator:stop-skipping"))
    assert Skip.objects.get().outcome == "stopped"

    monkeypatch.setattr(skipping, "LONGEST_SKIP_DAYS", 0.1)
    skip(operator, "death")
    assert "No death came. It did not come in time." in arrive(operator).text


def test_a_skip_that_could_never_arrive_is_refused(operator, people):
    hatch(owner=people.golem.owner, oneirography={"self_appraisal": {"allow_burns": True}})

    assert "Only a living Golem of your own" in skip(operator, "burn_proposal").text
    assert "with bids turned on" in skip(operator, "self_bid").text
    WorldClock.objects.update(market="live")
    assert "keeps its own time" in skip(operator, "dream").text
    assert not Skip.objects.exists()


def test_a_skip_is_refused_while_the_world_is_paused(operator):
    clock.pause()

    assert "The world is paused" in skip(operator, "dream").text
    assert not Skip.objects.exists()


def test_the_skip_offers_every_golem_that_the_operator_may_see(operator, people):
    Golem.objects.filter(pk=hatch("Shy", people.golem.owner).pk).update(hidden=True)
    hatch("Ashlight")

    menu = str(operator.get(reverse("operator:index")).context["skip_form"]["golem"])

    assert [name in menu for name in ("Ember", "Ashlight", "Shy")] == [True, True, False]
