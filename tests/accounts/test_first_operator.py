"""The single-use link that makes the first operator."""

import pytest
from django.test import Client

from apps.accounts import first_operator, signups
from apps.accounts.models import Gate, User
from apps.common.errors import Refusal
from tests.fixtures.golems import begin_world, person

PASSWORD = "a long enough phrase"


@pytest.fixture
def link(db):
    begin_world()
    return first_operator.new_link("http://testserver/")


def account(name, again=PASSWORD):
    return {"username": name, "password1": PASSWORD, "password2": again}


def operators():
    return [each.username for each in User.objects.filter(is_superuser=True, is_staff=True)]


def test_it_makes_and_signs_in_one_operator_even_with_sign_ups_closed(client, link):
    signups.set_open(False)
    assert [client.get(link).status_code for _ in range(2)] == [200, 200]
    assert client.post(link, account("ada", again="a slip")).status_code == 400

    assert client.post(link, account("ada")).status_code == 302

    assert client.get("/operator/").status_code == 200
    assert Client().post(link, account("bo")).status_code == 410
    assert (operators(), User.objects.count()) == (["ada"], 1)
    assert first_operator.new_link("http://testserver") is None


def test_someone_signed_in_keeps_their_account(client, link):
    client.force_login(person("ada"))

    assert [client.post(link).url for _ in range(2)] == ["/operator/", "/operator/"]
    assert operators() == ["ada"]


def test_it_stays_spent_when_the_operator_has_gone(client, link):
    client.post(link, account("ada"))
    User.objects.update(is_superuser=False)

    assert Client().get(link).status_code == 410


def test_a_newer_link_or_another_operator_ends_it(client, link):
    newer = first_operator.new_link("http://testserver")
    assert [client.get(each).status_code for each in (link, newer)] == [410, 200]
    assert newer.split("/")[-2] not in str(Gate.objects.values().get())

    person("bo", is_superuser=True)
    assert client.get(newer).status_code == 410


def test_the_loser_of_a_race_is_left_with_no_account(client, link, monkeypatch):
    monkeypatch.setattr(first_operator, "is_open", lambda token: True)
    first_operator.appoint(link.split("/")[-2], person("ada"))

    assert client.post(link, account("bo")).status_code == 410
    assert User.objects.count() == 1
    with pytest.raises(Refusal):
        first_operator.appoint("", User.objects.get())
