"""Making a key, and all that ends one."""

import io
import json
import re
import zipfile
from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import CommandError, call_command
from django.db.models import F

from apps.accounts import api_keys, moderation
from apps.accounts.models import ApiKey, User
from apps.common.models import Submission
from apps.common.rate_limits import Limit
from apps.common.redaction import redact
from apps.operations.personal_data import account_deletion, export
from tests.fixtures.api import Program, key_for
from tests.fixtures.cached_worlds import stored_rows

PAGE, PASSWORD = "/settings/keys/", "a long enough phrase"
FORM = {"name": "My <b>bot</b>", "scope": "care", "form_key": "one"}


def secret_in(page):
    found = re.search(r"bardo_[0-9a-f]{48}", page.text)
    return found and found[0]


def works(program):
    return program.send("get", "/me").status_code == 200


def test_a_key_is_shown_once_and_stored_nowhere(people):
    made = people.owner.post(PAGE, FORM)
    secret = secret_in(made)
    assert "never used" in made.text
    assert Program(secret).get("/me") == {
        "username": "owner",
        "key_name": FORM["name"],
        "scope": "care",
    }

    listed, archive = people.owner.get(PAGE), io.BytesIO()
    export.write(people.golem.owner, archive)
    exported = zipfile.ZipFile(archive).read("accounts.apikey.jsonl").decode()
    assert secret_in(listed) is None
    assert "last used" in listed.text
    assert "<b>bot" not in listed.text
    assert "no-store" in made["Cache-Control"]
    assert not Submission.objects.exists()
    assert secret[6:] not in str(stored_rows()) + redact(f"Bearer {secret}")
    assert "bot" in exported
    assert ApiKey.objects.get().digest not in exported


def test_a_second_tap_shows_the_same_key_and_a_later_one_none(people):
    first, second = (secret_in(people.owner.post(PAGE, FORM)) for _ in range(2))
    assert first == second != secret_in(people.stranger.post(PAGE, FORM))

    ApiKey.objects.update(created_at=F("created_at") - timedelta(minutes=2))
    late = people.owner.post(PAGE, FORM)
    assert secret_in(late) is None
    assert "shown only once" in late.text
    assert people.golem.owner.api_keys.count() == 1


def test_a_revoked_key_stays_revoked_if_its_form_is_sent_again(people):
    program = Program(secret_in(people.owner.post(PAGE, FORM)))
    for _ in range(2):
        page = people.owner.post(f"{PAGE}{ApiKey.objects.get().pk}/revoke/", follow=True)
        assert "is revoked" in page.text

    assert secret_in(people.owner.post(PAGE, FORM)) is None
    assert not works(program)


def test_an_account_has_only_so_many(people, monkeypatch):
    monkeypatch.setattr(api_keys, "MOST_KEYS", 1)
    key_for(people.golem.owner)

    assert "Revoke one first" in people.owner.post(PAGE, FORM).text


def test_a_new_password_revokes_keys_but_a_stronger_hash_does_not(people, program, settings):
    settings.PASSWORD_HASHERS = [
        *settings.PASSWORD_HASHERS,
        "django.contrib.auth.hashers.ScryptPasswordHasher",
    ]
    User.objects.update(password=make_password(PASSWORD, hasher="scrypt"))
    people.visitor.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
    assert User.objects.get(username="owner").password.startswith("md5")
    assert works(program)

    new = dict.fromkeys(("password1", "password2"), "another long phrase")
    people.visitor.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert not works(program)


def test_lifting_a_suspension_does_not_bring_keys_back(people, program):
    moderation.suspend(people.golem.owner)
    assert not works(program)
    moderation.reinstate(people.golem.owner)
    assert not works(program)


def test_deleting_the_account_erases_its_keys(people, program):
    account_deletion.depart(people.golem.owner)

    assert not works(program)
    assert not ApiKey.objects.exists()


def test_each_key_has_one_rate_for_the_api_and_mcp(people, program, monkeypatch):
    monkeypatch.setattr(api_keys, "REQUESTS", Limit(2, "requests with one key", "a minute"))
    assert works(program)
    assert not program.tool("get_world")["isError"]

    for refused in (program.send("get", "/world"), program.mcp("tools/list")):
        assert (refused.status_code, refused.json()["code"]) == (429, "too_fast")
        assert 0 < int(refused["Retry-After"]) <= 60
    assert works(Program(key_for(people.golem.owner)))


def test_the_command_makes_a_key(people, capsys):
    call_command("api-key", "OWNER", "--scope", "read", "--json")

    assert Program(json.loads(capsys.readouterr().out)["key"]).get("/me")["scope"] == "read"
    with pytest.raises(CommandError, match="no account called 'nobody'"):
        call_command("api-key", "nobody")
    moderation.suspend(people.golem.owner)
    with pytest.raises(CommandError, match="suspended"):
        call_command("api-key", "owner")
