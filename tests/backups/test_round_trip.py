"""A lived home goes from SQLite to PostgreSQL and back, by the real commands."""

import stat
from types import SimpleNamespace

import psycopg
import pytest
from django.core.management import call_command
from django.db import transaction
from django.db.models import JSONField, Value

from apps.accounts.models import User
from apps.appraisal.models import Watch
from apps.chain import devchain
from apps.nfts import minting
from tests.backups import census
from tests.backups.forging import SAMPLE, forge, stored_in
from tests.fixtures.chain import running_dev_chain
from tests.fixtures.golems import begin_world, hatch, live_for, person
from tests.fixtures.portal import Portal
from tests.fixtures.stack import running_stack

LOOK_OVER = """
from django.core.management import call_command
from tests.backups import census
call_command("restore", RESTORE)
answer = {"census": census.take()}
if BACKUP:
    call_command("backup", BACKUP)
answer["next_user_id"] = census.next_user_id()
answer["json_nulls"] = Watch.objects.filter(told__isnull=False).count()
call_command("audit", "--replay")
if not BACKUP:  # at the end of its journey, since this takes seconds
    call_command("token", "verify", "1")
"""


def restored(portal, backup, next_backup=""):
    """In one process, to spare the start of several."""
    files = f"RESTORE, BACKUP = {str(backup)!r}, {str(next_backup)!r}"
    return census.ask(portal, files + LOOK_OVER)


@pytest.fixture(scope="module")
def original(django_db_setup, django_db_blocker, tmp_path_factory):
    backup = tmp_path_factory.mktemp("original") / "portal.tar.gz"
    with django_db_blocker.unblock(), transaction.atomic(), running_dev_chain():
        begin_world()
        golem = hatch("Émber\u2028🜂", person())
        devchain.checkpoint()  # so that the chain is part dump and part journal
        minting.sweep()
        live_for(1)
        Watch.objects.create(golem=golem, token=golem.tokens.get(), told=Value(None, JSONField()))
        gone = User.objects.create(username="gone").pk
        User.objects.filter(pk=gone).delete()
        call_command("backup", str(backup))
        facts = {"census": census.take(), "next_user_id": gone + 1, "json_nulls": 1}
        transaction.set_rollback(True)
    return SimpleNamespace(backup=backup, facts=facts)


@pytest.fixture(scope="module")
def stack():
    with running_stack() as stack:
        yield stack


def test_a_home_moved_to_postgresql_and_back_equals_the_original_and_its_token_verifies(
    original, stack, tmp_path
):
    assert "chain/state.json.gz" in original.facts["census"]
    grown, second_backup = Portal(tmp_path / "grown", **stack.environment()), tmp_path / "2.tar.gz"
    assert restored(grown, original.backup, second_backup) == original.facts

    embedded = Portal(tmp_path / "embedded")
    assert restored(embedded, second_backup) == original.facts

    for path in (second_backup, embedded.home / "portal.sqlite3", grown.home / "secrets/wallets"):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_restore_that_fails_halfway_leaves_nothing_in_the_way(database, stack, tmp_path):
    portal = Portal(tmp_path / "home", **(stack.environment() if database == "PostgreSQL" else {}))
    row = b'["key","data","2024-01-01 00:00:00+00:00"]\n'
    members = {"home/secrets/wallets": b"00", "database/django_session/000001.jsonl": row * 2}

    done = portal.run("restore", forge(tmp_path / "forged.tar.gz", members))

    (line,) = done.stderr.splitlines()
    assert "a row of django_session does not fit the database" in line
    assert stored_in(portal.home) == []
    if url := portal.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            tables = connection.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'")
            assert tables.fetchall() == []
            connection.execute("CREATE TABLE someone_elses ()")
        assert "is not empty: create a new one" in portal.run("restore", SAMPLE).stderr


def test_a_backup_in_format_1_still_opens_and_its_golem_lives_on(tmp_path):
    portal = Portal(tmp_path / "home")
    answer = census.ask(
        portal,
        f"""
from django.core.management import call_command
call_command("restore", {str(SAMPLE)!r})
from apps.chain.wallets import holds_own_key
from apps.common.schema import require_migrated
from apps.golems import audit, heartbeat
from apps.market import history
from apps.market.candles import Candle
from apps.nfts import store
require_migrated()
golem, now = Golem.objects.get(), WorldClock.objects.get().now
history.record([Candle(now, now + 300, 2000, 2000, 2000, 2000, 100)])
answer = [
    golem.name,
    holds_own_key(golem.wallet),
    heartbeat.beat(golem.pk, until=now + 300),
    list(audit.problems()),
    store.read_file("bafkreiaghjgwno2jnyx2hxellak5yruai2nziym6igmm57eycctnufzmb4").decode(),
]
""",
    )
    assert answer == ["Émber 🜂", True, 1, [], "kept for ever\n"]
