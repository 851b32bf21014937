"""A write under an Idempotency-Key. test_clients.py sends them at once, and across a restart."""

from datetime import timedelta

import pytest
from django.db.models import F

from apps.accounts.models import User
from apps.api.resources import care, talk
from apps.common.models import Submission
from apps.golems.models import Golem
from tests.fixtures.api import Program, key_for

MEAL, GREETING = {"amount": "12.50"}, {"message": "Hello"}


@pytest.fixture
def its(people):
    return f"/golems/{people.golem.pk}"


def crash(*arguments):
    raise RuntimeError


def test_a_repeat_gets_the_first_answer_even_with_a_new_key(people, program):
    first = program.send("post", "/golems", {"name": "Ash", "funding": "60"}, once="a")
    rotated = Program(key_for(people.golem.owner))
    again = rotated.send("post", "/golems", '{"funding":60.0,  "name":"Ash"}', once="a")

    assert (again.status_code, again.content) == (201, first.content)
    assert (first.get("Idempotent-Replayed"), again["Idempotent-Replayed"]) == (None, "true")
    assert Golem.objects.filter(name="Ash").count() == 1
    reader = Program(key_for(people.golem.owner, "read"))
    assert reader.send("post", "/golems", {"name": "Ash"}, once="a").status_code == 403


def test_another_request_under_it_is_refused_but_another_person_may_use_it(people, program, its):
    program.send("post", f"{its}/feed", MEAL, once="a")

    for path, body in (("feed", {"amount": "13"}), ("pause", {})):
        refused = program.send("post", f"{its}/{path}", body, once="a")
        assert (refused.status_code, refused.json()["code"]) == (422, "idempotency_key_reused")
    assert people.golem.inbox.count() == 1
    stranger = Program(key_for(User.objects.get(username="stranger")))
    assert stranger.send("post", "/golems", {"name": "Ash"}, once="a").status_code == 201


@pytest.mark.parametrize(
    ("path", "wrong", "right"),
    [("feed", {"amount": "0.50"}, MEAL), ("talk", {"message": "/help"}, GREETING)],
)
def test_a_refusal_does_not_use_it_up(program, its, path, wrong, right):
    assert program.send("post", f"{its}/{path}", wrong, once="a").status_code == 422
    assert program.send("post", f"{its}/{path}", right, once="a").status_code == 200


def test_a_write_that_crashes_is_undone_and_can_be_sent_again(people, program, its, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(care, "receipt", crash)
        assert program.send("post", f"{its}/feed", MEAL, once="a").status_code == 500

    assert program.send("post", f"{its}/feed", MEAL, once="a").status_code == 200
    assert people.golem.inbox.count() == 1


def test_talk_that_crashes_is_not_said_twice(people, program, its, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(talk, "_exchange", crash)
        program.send("post", f"{its}/talk", GREETING, once="a")
    Submission.objects.update(received_at=F("received_at") - timedelta(minutes=1))

    assert program.send("post", f"{its}/talk", GREETING, once="a").json()["code"] == "unfinished"
    assert people.golem.exchanges.count() == 1
