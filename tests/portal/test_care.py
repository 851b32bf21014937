"""The care buttons, from the form through to the mind."""

import pytest
from django.urls import reverse

from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Golem
from tests.fixtures.golems import live_for
from tests.portal.helpers import act


def vitals_after_an_hour(people):
    live_for(1)
    return Golem.objects.get(pk=people.golem.pk).vitals


def test_feeding_steering_and_pausing_reach_the_mind(people):
    act(people, "care:feed", amount="12.50")
    act(people, "care:steer", choice="careful")
    act(people, "care:pause", paused="true")
    vitals = vitals_after_an_hour(people)

    assert 61 * DOLLAR < vitals.balance + vitals.reserve < 62.5 * DOLLAR
    assert (vitals.steer, vitals.paused) == ("careful", True)
    act(people, "care:pause", paused="false")
    assert not vitals_after_an_hour(people).paused


def test_care_shows_what_was_asked_before_the_golem_has_read_it(people):
    act(people, "care:pause", paused="true")
    page = act(people, "care:risk", risk="cautious").text
    assert "Resume trading" in page
    assert 'value="cautious" aria-current' in page
    assert "It will get your pause and new settings at its next heartbeat." in page

    vitals = vitals_after_an_hour(people)
    assert (vitals.risk, vitals.strategy, vitals.paused) == ("cautious", "momentum", True)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("care:feed", {"amount": "-5"}),
        ("care:steer", {}),
        ("care:risk", {"risk": "wild"}),
        ("care:press", {"title": "a" * 81}),
    ],
)
def test_a_bad_request_sends_nothing(people, name, data):
    assert "notice error" in act(people, name, **data).text
    assert not people.golem.inbox.exists()


def test_records_are_pressed_at_a_limited_rate(people):
    act(people, "care:press", title="Noon")
    assert "about to press" in act(people, "care:press").text
    live_for(1)

    assert people.golem.intents.get(payload__occasion="pressed").payload["title"] == "Noon"


def test_retiring_asks_first_and_then_offers_an_heir(people):
    people.owner.get(reverse("care:retire", args=[people.golem.pk]))
    assert vitals_after_an_hour(people).alive
    act(people, "care:retire")
    assert vitals_after_an_hour(people).cause == "retired"

    assert "reads nothing more" in act(people, "care:feed", amount="5").text
    act(people, "hatch:heir", name="Ember II", funding="30")
    assert Golem.objects.get(parent=people.golem).generation == 1
    assert "already has an heir" in act(people, "hatch:heir", name="Twin", funding="30").text
