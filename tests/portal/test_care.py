"""Hatching, and what an owner does afterwards, from the form through to the mind."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from apps.golems import outcomes
from apps.golems.mind import Config
from apps.golems.mind.protocol.config_file import parse_config
from apps.golems.mind.protocol.records import Decision
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import BirthRecord, Golem, Mind, Record
from tests.fixtures.golems import live_for


def act(people, name, /, *arguments, **data):
    return people.owner.post(reverse(name, args=[people.golem.pk, *arguments]), data, follow=True)


def vitals_after_an_hour(people):
    live_for(1)
    return Golem.objects.get(pk=people.golem.pk).vitals


def config_in_force(people):
    live_for(1)
    return outcomes.state_of(Mind.objects.get(golem=people.golem)).config


@pytest.mark.parametrize(
    ("typed", "dollars"), [("60", 60), (" $1,000 ", 1000), ("75,50", 75.5), ("1 250.00", 1250)]
)
def test_funding_is_read_as_people_type_it(people, typed, dollars):
    people.owner.post("/hatch/", {"name": "Wick", "funding": typed, "risk": "cautious"})
    birth = BirthRecord.objects.get(golem__name="Wick").birth

    assert (birth.funding, birth.config.strategy.risk) == (dollars * DOLLAR, "cautious")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "  "}, "required"),
        ({"name": "a" * 41}, "at most 40"),
        ({"funding": "24"}, "greater than or equal to 25"),
        ({"funding": "nan"}, "Enter a number"),
        ({"funding": "1e400"}, "less than or equal"),
        ({"strategy": "luck"}, "valid choice"),
        (
            {"settings_file": b"[safety]\nmax_postion_bps = 1"},
            "Did you mean safety.max_position_bps",
        ),
        ({"settings_file": b"x" * 300_000}, "too large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_hatching_names_its_cause(people, fields, message):
    if "settings_file" in fields:
        fields = {"settings_file": SimpleUploadedFile("golem.toml", fields["settings_file"])}
    response = people.owner.post("/hatch/", {"name": "Wick", "funding": "50"} | fields)

    assert message in response.text
    assert Golem.objects.count() == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_settings_file_overrides_only_what_it_sets(people, encoding):
    text = '# Réglages\r\n[strategy]\r\nname = "trend"\r\n'
    upload = SimpleUploadedFile("golem.toml", text.encode(encoding))
    fields = {"name": "Wick", "funding": "80", "risk": "aggressive", "settings_file": upload}
    people.owner.post("/hatch/", fields)

    assert BirthRecord.objects.get(golem__name="Wick").birth.config == Config(
        funding=80, strategy={"name": "trend", "risk": "aggressive"}
    )


def test_feeding_steering_and_pausing_reach_the_mind(people):
    act(people, "care:feed", amount="12.50")
    act(people, "care:steer", choice="careful")
    act(people, "care:pause", paused="true")
    vitals = vitals_after_an_hour(people)

    assert 61 * DOLLAR < vitals.balance + vitals.reserve < 62.5 * DOLLAR
    assert (vitals.steer, vitals.paused) == ("careful", True)
    act(people, "care:pause", paused="false")
    assert not vitals_after_an_hour(people).paused


@pytest.mark.parametrize(
    ("name", "data"),
    [("care:feed", {"amount": "-5"}), ("care:steer", {}), ("care:press", {"title": "a" * 81})],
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


def form_values(people):
    form = people.owner.get(reverse("golem_settings:index", args=[people.golem.pk])).context["form"]
    return {field.name: field.value() for field in form if field.value() not in (None, False)} | {
        field.name: 0 for field in form if field.value() == 0 and field.value() is not False
    }


def test_the_settings_form_changes_only_what_was_changed(people):
    act(people, "golem_settings:index", **form_values(people) | {"safety.max_position_bps": 900})
    act(people, "golem_settings:index", **form_values(people) | {"strategy.risk": "cautious"})

    assert config_in_force(people) == Config(
        safety={"max_position_bps": 900}, strategy={"risk": "cautious"}
    )


def test_a_setting_out_of_range_is_named_in_the_form_and_the_file(people):
    by_form = act(
        people, "golem_settings:index", **form_values(people) | {"oracle.target_coverage": 2}
    )
    by_file = act(people, "golem_settings:index", toml="# mine\n[oracle]\ntarget_coverage = 2")

    assert "oracle.target_coverage: Ensure this value is less" in by_form.text
    assert "oracle.target_coverage is 2, but must be from" in by_file.text
    assert "# mine" in by_file.text
    assert not people.golem.inbox.exists()


def test_the_file_goes_in_and_comes_out(people):
    act(people, "golem_settings:index", toml="[dreams]\nmax_staged_revisions = 3")
    download = people.owner.get(reverse("golem_settings:file", args=[people.golem.pk]))

    assert parse_config(download.text) == config_in_force(people)
    assert parse_config(download.text).dreams.max_staged_revisions == 3


def test_a_decision_takes_one_answer_from_its_owner(people):
    asked = Decision(
        id=1, at=0, action="resume_trading", question="May I?", evidence="Calm.", expires_at=9
    )
    Record.objects.create(
        golem=people.golem, kind=asked.kind, number=1, at=0, data=asked.model_dump()
    )

    assert "May I?" in people.owner.get("/decisions/").text
    assert "May I?" not in people.stranger.get("/decisions/").text
    assert "no such question" in act(people, "decisions:decide", 2, answer="approve").text
    act(people, "decisions:decide", 1, answer="reject")
    assert (
        "answered that request already" in act(people, "decisions:decide", 1, answer="approve").text
    )
    assert people.golem.inbox.get().letter.approve is False
