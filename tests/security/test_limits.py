"""Rate limits, and the settings of a portal behind a TLS proxy."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from apps.accounts.client_ip import client_of
from apps.accounts.models import User
from apps.common import rate_limits
from apps.common.rate_limits import Limit, TooFast
from apps.golems import care, hatching
from apps.golems.models import Golem
from tests.fixtures.golems import hatch, person

PASSWORD = "a long enough phrase"


def test_a_limit_slides_and_says_how_long_to_wait(db, monkeypatch):
    limit = Limit(2, "knocks", "an hour")

    def knock(at, who=1):
        monkeypatch.setattr(rate_limits, "time", lambda: at)
        limit.spend(who)

    knock(0)
    knock(3000)
    with pytest.raises(TooFast, match=r"over 2 knocks in an hour\. Wait 10 min\."):
        knock(3000)
    knock(3000, who=2)
    knock(3601)
    with pytest.raises(TooFast, match="Wait 99 s"):
        knock(6501)


@pytest.mark.both_stacks
def test_a_limit_holds_across_connections_that_race(transactional_db):
    def knock(_):
        try:
            with suppress(TooFast):
                Limit(10, "races", "an hour").spend(os.getpid())
                return True
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(knock, range(24))).count(True) == 10


def test_guesses_at_a_password_are_limited_from_any_address_and_at_the_admins_door(db):
    person(is_staff=True)

    def sign_in(password, number):
        form = {"login": "owner", "password": password}
        return Client(REMOTE_ADDR=f"192.0.2.{number}").post(reverse("account_login"), form)

    for number in range(10):
        assert "not correct" in sign_in("a guess", number).text
    assert "Too many failed login attempts" in sign_in(PASSWORD, 99).text
    at_the_admin = Client().post(
        reverse("admin:login"), {"username": "owner", "password": PASSWORD}
    )
    assert at_the_admin.url.startswith(reverse("account_login"))


def test_sign_ups_are_limited_by_the_address_that_our_proxy_saw(db, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "1/h/ip"}

    def sign_up(name, forwarded):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return Client(HTTP_X_FORWARDED_FOR=forwarded).post(reverse("account_signup"), form)

    sign_up("first", "192.0.2.1")
    refused = sign_up("second", "192.0.2.7, 192.0.2.1")
    sign_up("neighbour", "192.0.2.2")

    assert (refused.status_code, "too many tries" in refused.text) == (429, True)
    assert set(User.objects.values_list("username", flat=True)) == {"first", "neighbour"}


@pytest.mark.parametrize(
    ("proxies", "forwarded", "client"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (2, "192.0.2.9, 192.0.2.1, 10.0.0.1", "192.0.2.1"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_our_own_proxies_are_believed(rf, settings, proxies, forwarded, client):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies

    assert client_of(rf.get("/", HTTP_X_FORWARDED_FOR=forwarded)) == client


def test_hatching_and_pressing_are_limited_for_an_owner(people, monkeypatch):
    second = hatch("Second", people.golem.owner)
    monkeypatch.setattr(hatching, "MOST_HATCHED_A_DAY", 2)
    monkeypatch.setattr(care, "PRESSES", Limit(1, "pressed records", "an hour"))
    form = people.owner.get(reverse("hatch:index")).context["form"].initial | {"name": "Third"}

    assert "hatched 2 Golems in a day" in people.owner.post(reverse("hatch:index"), form).text
    assert Golem.objects.count() == 2
    people.owner.post(reverse("care:press", args=[people.golem.pk]))
    assert (
        "over 1 pressed"
        in people.owner.post(reverse("care:press", args=[second.pk]), follow=True).text
    )
    assert not second.inbox.exists()


def test_djangos_deployment_checks_are_clean_with_an_https_address():
    environment = {
        "BARDO_PUBLIC_URL": "https://portal.example",
        "BARDO_HSTS": "preload",
        "DJANGO_SETTINGS_MODULE": "bardo_portal.settings",
    }
    command = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level", "DEBUG"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)

    assert "no issues (0 silenced)" in done.stdout, done.stderr
