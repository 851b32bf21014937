"""Names that differ only in letter case or Unicode form are one name."""

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from apps.accounts import moderation
from apps.accounts.adapters import AccountAdapter
from apps.accounts.models import User
from apps.accounts.usernames import fold

pytestmark = pytest.mark.both_stacks

PASSWORD = "a long enough phrase"
SPELLINGS = [("admin", "Admin"), ("иван", "Иван"), ("Émile", "e\u0301mile"), ("straße", "ＳTRASSE")]


def sign_up(name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "next": "/glossary/"}
    return Client().post("/accounts/signup/", form, follow=True)


def signed_in_as(name, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": password})
    return get_user(client).username


@given(st.text())
def test_a_name_folds_as_its_other_spellings_do(name):
    assert fold(name) == fold(fold(name)) == fold(User.normalize_username(name))


@pytest.mark.parametrize(("name", "other"), SPELLINGS)
def test_another_spelling_signs_in_and_cannot_be_taken(db, name, other):
    sign_up(name)

    assert signed_in_as(other) == name
    assert "already exists" in sign_up(other).text
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", "--noinput", username=other, email="a@example.org")
    assert User.objects.count() == 1
    with pytest.raises(IntegrityError):
        User.objects.create(username=other)


def test_the_admin_cannot_make_a_twin(admin_client):
    User.objects.create(username="иван")
    other = User.objects.create(username="other")
    added = {"username": "Иван", "password1": PASSWORD, "password2": PASSWORD}
    renamed = f"{other.pk}/change", {"username": "ИВАН"}
    for path, form in (("add", added), ("add", added | {"username": "OTHER"}), renamed):
        assert "already exists" in admin_client.post(f"/admin/accounts/user/{path}/", form).text


def test_the_loser_of_a_race_for_a_name_is_told(db, monkeypatch):
    def take_it_meanwhile(adapter, request):
        User.objects.create(username="Иван")
        return User()

    monkeypatch.setattr(AccountAdapter, "new_user", take_it_meanwhile)
    assert "already exists" in sign_up("иван").text


def test_every_spelling_counts_against_one_limit_on_wrong_passwords(db):
    sign_up("abcdefghij")
    for place in range(10):
        wide = "abcdefghij".replace("abcdefghij"[place], "ａｂｃｄｅｆｇｈｉｊ"[place])
        signed_in_as(wide, "a wrong guess")
    assert signed_in_as("abcdefghij") == ""


def test_twins_from_the_first_release_keep_their_accounts_and_sessions(transactional_db, settings):
    before = [("accounts", "0004_gate_and_rate_limits")]
    old = MigrationExecutor(connection).migrate(before).apps.get_model("accounts", "User")
    try:
        for name in ("émile", "Émile", "admin", "Admin"):
            person = User(username=name)
            person.set_password(f"{name}'s phrase")
            row = old.objects.create(username=name, password=person.password)
        session = SessionStore()
        session.update(
            {
                "_auth_user_id": str(row.pk),
                "_auth_user_backend": "allauth.account.auth_backends.AuthenticationBackend",
                "_auth_user_hash": person.get_session_auth_hash(),
            }
        )
        session.create()
    finally:
        call_command("migrate", verbosity=0)

    for name in ("émile", "Émile", "admin", "Admin"):
        assert signed_in_as(name, f"{name}'s phrase") == name
    assert signed_in_as("ADMIN", "admin's phrase") == "admin"
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    assert get_user(client).username == "Admin"

    moderation.hide_name(User.objects.get(username="admin"))
    assert "already exists" in sign_up("admin").text
    User.objects.get(username="Émile").full_clean()


def test_no_account_page_promises_mail(db, client):
    client.force_login(User.objects.create(username="ann"))
    assert client.post("/accounts/email/", {"email": "a@example.org"}).url == "/news/add/email/"
    assert client.post("/accounts/password/reset/", {"email": "a@example.org"}).status_code == 405
    for path in ("confirm-email", "password/reset/done", "reauthenticate/code"):
        assert client.get(f"/accounts/{path}/").status_code == 404
