import io
import json
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.urls import reverse

from apps.accounts.models import User
from apps.events.models import GolemEvent
from apps.golems import stored_records
from apps.golems.mind.protocol.records import Dream
from apps.golems.models import Golem, Record
from apps.market import clock
from apps.nfts.models import Standing, Token
from apps.operations.personal_data import account_deletion
from apps.operations.personal_data.tables import PERSONAL_TABLES, Erased
from tests.fixtures.commons import live_together
from tests.fixtures.golems import hatch
from tests.fixtures.world import fail_intents, run_errands

PASSWORD = "a long enough phrase"


def exported(client):
    response = client.post(reverse("my_settings:export-data"))
    with ZipFile(io.BytesIO(b"".join(response.streaming_content))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_an_export_has_all_of_the_owners_and_nothing_else(lineage):
    owner = lineage.parent.owner
    hatch("Somebody else's", User.objects.get(username="stranger"))
    files = exported(lineage.owner)
    rows = json.loads(files["index.json"])["rows"]

    theirs = GolemEvent.objects.filter(golem_id__in=[lineage.parent.pk, lineage.heir.pk])
    assert rows["events.golemevent.jsonl"] == theirs.count()
    assert rows["golems.record.jsonl"] == Record.objects.filter(golem__owner=owner).count()
    assert rows["nfts.token.jsonl"] == Token.objects.count()
    assert json.loads(files["library.json"])["entries"]
    for name, count in rows.items():
        assert len([json.loads(line) for line in files[name].split("\n")[:-1]]) == count
    for secret in (owner.password, "Somebody else's", "sealed_key", "reader_id"):
        assert not [name for name, text in files.items() if secret in text]
    assert lineage.owner.post(reverse("my_settings:export-data")).status_code == 429


@pytest.mark.parametrize("name", ["my_settings:export-data", "my_settings:delete-account"])
def test_a_visitor_is_asked_to_sign_in(lineage, name):
    assert lineage.visitor.post(reverse(name)).url.startswith(reverse("account_login"))


@pytest.mark.parametrize(
    ("username", "password", "complaint"),
    [("owner", "wrong", "not your password"), ("stranger", PASSWORD, "signed in as owner")],
)
def test_deleting_needs_the_name_and_the_password(lineage, username, password, complaint):
    answers = {"username": username, "password": password}

    assert complaint in lineage.owner.post(reverse("my_settings:delete-account"), answers).text
    assert User.objects.get(username="owner").is_active


def assert_erased(owner, *stages):
    for holding in (each for each in PERSONAL_TABLES if each.erased in stages):
        left = holding.rows_of(owner)
        assert not (left.exclude(holding.spared) if holding.spared else left), holding.table


def test_deleting_erases_the_lives_at_once_in_a_paused_world_and_leaves_the_tokens(lineage, capsys):
    private = [
        "Heir",
        *(each.journal.splitlines()[0] for each in stored_records.newest(lineage.parent.pk, Dream)),
    ]
    owner = lineage.parent.owner
    bystander = hatch("Bystander", User.objects.get(username="stranger"))
    assert "What stays on chain" in lineage.owner.get(reverse("my_settings:delete-account")).text

    clock.pause()
    lineage.owner.post(
        reverse("my_settings:delete-account"), {"username": "Owner", "password": PASSWORD}
    )
    assert not User.objects.filter(username="owner").exists()
    assert lineage.owner.get(reverse("my_golems:index")).url.startswith(reverse("account_login"))
    assert lineage.visitor.get(lineage.heir.get_absolute_url()).status_code == 404
    assert_erased(owner, Erased.AT_ONCE, Erased.WITH_THE_LIVES)
    kept = json.dumps([list(each.rows_of(owner).values()) for each in PERSONAL_TABLES], default=str)
    assert not [words for words in private if json.dumps(words)[1:-1] in kept]

    fail_intents(kinds=["mint"])
    run_errands()
    account_deletion.sweep()
    account_deletion.sweep()
    clock.resume()
    live_together(7)

    assert_erased(owner, Erased.AT_ONCE, Erased.WITH_THE_LIVES, Erased.WITH_THE_ESTATES)
    assert not Standing.objects.filter(seller=lineage.heir.wallet.address).exists()
    assert Golem.objects.get(pk=bystander.pk).vitals.tick > 0
    pages = [token.get_absolute_url() for token in Token.objects.minted()]
    pages += [
        reverse(name)
        for name in (
            "landing:index",
            "gallery:index",
            "bazaar:index",
            "solaris:index",
            "graveyard:index",
        )
    ]
    pages += [reverse("admin:golems_golem_changelist")]
    assert {lineage.stranger.get(page).status_code for page in pages} == {200}
    call_command("audit", "--json", "--replay")
    assert json.loads(capsys.readouterr().out) == {"ok": True, "problems": []}
