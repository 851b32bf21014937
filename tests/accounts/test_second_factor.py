"""Off the dev chain, a password alone gives no staff member their powers."""

import re

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import get_resolver, reverse

from apps.accounts.models import User
from apps.accounts.second_factor import FACTOR_ROUTES
from apps.market import clock
from tests.fixtures.second_factor import code_for
from tests.security import rules
from tests.security.test_routes import name_of, routes

PASSWORD = "a long enough phrase"
SET_UP, ASK, ASK_AGAIN = (
    f"/accounts/2fa/{page}/" for page in ("totp/activate", "authenticate", "reauthenticate")
)


@pytest.fixture(autouse=True)
def operator(transactional_db, settings):
    settings.RPC_URL = "http://node.invalid"
    clock.start_replay("demo", None)
    return User.objects.create_superuser("root", password=PASSWORD)


def with_password(name="root"):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    return client


def set_up(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    key = re.search(r'id="factor-key">(\w+)', client.get(SET_UP).text)[1]
    assert client.post(SET_UP, {"code": code_for(key)}).status_code == 302
    return key


def test_no_operators_route_opens_to_a_password_alone():
    client, names = with_password(), rules.OPERATOR.split()
    for space, route, parameters in routes(get_resolver().url_patterns):
        if name_of(space, route) in names:
            url = reverse(name_of(space, route), kwargs=dict.fromkeys(parameters, 1))
            for answer in (client.get(url), client.post(url)):
                assert answer.status_code in (403, 405) or answer.url == SET_UP, url
    assert client.get("/admin/accounts/user/").url == SET_UP
    assert client.get("/metrics").status_code == 403
    assert client.get("/settings/").status_code == 200


def test_staff_need_one_too_but_not_on_the_dev_chain(settings):
    User.objects.create_user("helper", password=PASSWORD, is_staff=True)
    assert with_password("helper").get("/admin/").url == SET_UP
    settings.RPC_URL = ""
    assert with_password("helper").get("/admin/").status_code == 200


def test_once_it_is_set_up_each_sign_in_asks_for_a_code():
    first = with_password()
    key = set_up(first)
    assert first.get("/admin/").status_code == 200
    recovery = re.search(r"<code>(\d+)", first.get(reverse("mfa_view_recovery_codes")).text)[1]

    for code, works in [
        ("000000", False),
        (code_for(key, 1), True),
        *[(recovery, n) for n in (1, 0)],
    ]:
        client = with_password()
        assert not get_user(client).is_authenticated
        client.post(ASK, {"code": code})
        assert (client.get("/admin/").status_code == 200) == works


def test_an_older_session_can_neither_use_the_powers_nor_take_the_factor():
    older = with_password()
    key = set_up(with_password())

    for url in ("/admin/", *map(reverse, FACTOR_ROUTES)):
        assert older.get(url).url.startswith(ASK_AGAIN)
    assert older.post(reverse("mfa_deactivate_totp")).url == ASK_AGAIN
    assert older.post(f"{ASK_AGAIN}?next=/admin/", {"code": code_for(key, 1)}).url == "/admin/"
    assert older.get("/admin/").status_code == 200


def test_removing_a_lost_factor_ends_the_powers_of_sessions_that_showed_it():
    thief = with_password()
    set_up(thief)
    call_command("removefactor", "Root")
    with pytest.raises(CommandError, match="has no second factor"):
        call_command("removefactor", "root")

    set_up(with_password())
    assert thief.get("/admin/").url.startswith(ASK_AGAIN)


def test_someone_who_signed_up_with_a_wallet_is_first_asked_for_a_password(client):
    client.force_login(User.objects.create_user("0x12345678"))
    assert client.get(SET_UP).url.startswith("/accounts/password/set/?next=")
