"""Trying settings on past prices, from the form through to the comparison."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from apps.golems import mind
from apps.golems.models import BirthRecord, Golem
from apps.golems.simulation import SimulatedLife
from apps.market import clock
from apps.market.models import WorldClock
from apps.market.recorded import recorded_prices, recorded_yields
from apps.trials import past_prices, running
from apps.trials.models import Trial
from tests.fixtures.household import words_of

FORM = {
    "strategy": "momentum",
    "risk": "balanced",
    "funding": "50",
    "start": "2025-06-06",
    "days": 1,
}


def ask(people, **fields):
    return people.owner.post("/trials/", FORM | fields, follow=True)


def finish():
    while running.advance():
        pass


def test_a_run_in_slices_is_the_life_that_it_would_have_been_whole(people):
    ask(people, days=2)
    running.advance()
    assert "Living: 25%" in words_of(people.owner.get("/trials/"))
    finish()
    trial = Trial.objects.get()
    birth = running.birth_of(trial)
    whole = SimulatedLife(recorded_prices(), birth, trial.ends_at, (), recorded_yields()).finish()

    assert trial.vitals == mind.vitals(whole.state)
    assert (trial.status, bytes(trial.state)) == ("finished", b"")
    assert len(trial.curve) == 1 + trial.vitals.age_seconds // 3600
    assert Golem.objects.count() == 1


def kept_on(page):
    found = re.search(r'name="settings_file_kept" value="([^"]*)" checked', page.text)
    return {"settings_file_kept": html.unescape(found[1])} if found else {}


def test_uploaded_settings_outlast_a_refusal_and_a_run_until_they_are_let_go(people):
    limits = SimpleUploadedFile("golem.toml", b"[safety]\nmax_position_bps = 900")
    refused = ask(people, days=31, settings_file=limits)
    first = ask(people, **kept_on(refused))
    assert "safety.max_position_bps = 900" in words_of(first)
    ask(people, risk="aggressive", **kept_on(first))
    unticked = ask(people)

    configs = [trial.config for trial in Trial.objects.order_by("number")]
    assert [config.safety.max_position_bps for config in configs] == [900, 900, 2500]
    assert configs[1].strategy.risk == "aggressive"
    assert kept_on(unticked) == {}


def test_runs_are_compared_and_one_is_hatched(people):
    limits = SimpleUploadedFile("golem.toml", "[safety]\r\nmax_position_bps = 900".encode("utf-16"))
    ask(people)
    ask(people, risk="aggressive", settings_file=limits)
    finish()
    page = people.owner.get("/trials/")

    assert page.context["differences"] == [("safety.max_position_bps", [2500, 900])]
    assert [len(chart.lines) for chart in page.context["charts"]] == [2, 2, 1]
    assert len(people.owner.get("/trials/?run=2&run=x").context["columns"]) == 1

    form = people.owner.get("/hatch/?run=2").context["form"]
    people.owner.post(
        "/hatch/?run=2", {"name": "Tried", "funding": 50, "risk": form["risk"].value()}
    )
    assert BirthRecord.objects.get(golem__name="Tried").birth.config == Trial.objects.last().config


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"start": "2025-06-09"}, "past: 2024-01-02 to 2024-12-31 or 2025-04-02 to 2025-06-08"),
        ({"start": "2025-06-08", "days": 2}, "within this world's past"),
        ({"start": "2024-12-31", "days": 2}, "within this world's past"),
        ({"start": "2025-02-01"}, "within this world's past"),
        ({"start": "2024-01-01"}, "within this world's past"),
        ({"start": "0001-01-01"}, "within this world's past"),
        ({"start": "soon"}, "Enter a valid date"),
        ({"days": 31}, "less than or equal to 30"),
    ],
)
def test_the_worlds_future_cannot_be_tried(people, fields, message):
    assert message in words_of(ask(people, **fields))
    assert not Trial.objects.exists()


@pytest.mark.parametrize(("market", "prices"), [("demo", "world"), ("prices.csv", "recorded")])
def test_2024_can_be_tried_once_the_world_has_passed_it(people, market, prices):
    WorldClock.objects.update(market=market)
    ask(people, start="2024-08-05")
    finish()

    assert Trial.objects.get().prices == prices
    assert Trial.objects.get().vitals.hold_return < -0.09
    assert max(stretch.ends_at for stretch in past_prices.stretches()) <= clock.now()


def test_the_page_says_which_days_can_be_tried(people):
    page = words_of(people.owner.get("/trials/"))

    assert "to 31 Dec 2024. It also offers 68 days, from 2 Apr 2025 to 8 Jun 2025." in page
    assert "The recorded pool begins on 6 Jun 2025." in page


def test_limits_are_refused_and_runs_take_turns(people, monkeypatch):
    for _ in range(running.MOST_RUNNING):
        ask(people)
    assert "3 runs under way" in words_of(ask(people))
    monkeypatch.setattr(running, "SLICE_SECONDS", 3600)
    for _ in range(running.MOST_RUNNING):
        running.advance()
    assert {trial.progress for trial in Trial.objects.all()} == {1 / 24}

    Trial.objects.update(status="finished")
    monkeypatch.setattr(running, "MOST_KEPT", 3)
    assert "Remove one" in words_of(ask(people))
    people.owner.post("/trials/1/remove/")
    assert "Run 4" in words_of(ask(people))


def test_a_broken_run_says_so_and_holds_up_no_other(people):
    ask(people)
    Trial.objects.update(state=b"torn")
    finish()

    assert "The run failed" in words_of(people.owner.get("/trials/"))


def test_runs_are_their_owners_alone(people):
    ask(people)

    assert people.stranger.get("/trials/?run=1").context["columns"] == []
    assert people.stranger.post("/trials/1/remove/").status_code == 404
    assert people.stranger.get("/hatch/?run=1").status_code == 404
    assert people.visitor.post("/trials/", FORM).url.startswith("/accounts/login/")
    assert Trial.objects.count() == 1
