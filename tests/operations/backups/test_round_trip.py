"""A lived home goes from SQLite to PostgreSQL and back."""

import json
import stat
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import psycopg
import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.models import JSONField, Value

from apps.accounts.models import User
from apps.bazaar.models import Watch
from apps.chain.dev import devchain
from apps.chain.wallets import holds_own_key
from apps.common.home import Home
from apps.common.migration_checks import require_migrated
from apps.golems import audit
from apps.golems.models import Golem
from apps.market import clock, history
from apps.market.candles import Candle
from apps.nfts import minting, store
from tests.fixtures.chain import running_dev_chain
from tests.fixtures.golems import begin_world, hatch, live_due_ticks, live_for, person
from tests.fixtures.portal import Portal
from tests.fixtures.stack import running_stack
from tests.operations.backups import census
from tests.operations.backups.forging import SAMPLE, forge, stored_in

pytestmark = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="it starts from SQLite, and brings its own PostgreSQL"
)

ROOT = Path(__file__).resolve().parents[3]
# In one process, to spare the start of several.
RESTORE_AND_SAVE_AGAIN = """
import json
from django.core.management import call_command
from tests.operations.backups import census
call_command("restore", {first!r})
call_command("backup", {second!r})
print(json.dumps([census.take(), census.next_user_id()]))
"""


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
        facts, token_id = [census.take(), gone + 1], golem.tokens.get().pk
        transaction.set_rollback(True)
    return SimpleNamespace(backup=backup, facts=facts, token_id=token_id)


@pytest.fixture(scope="module")
def stack():
    with running_stack() as stack:
        yield stack


@pytest.fixture
def new_home(settings, tmp_path, transactional_db):
    """This process, as if it had been started with another `BARDO_HOME`."""
    settings.HOME = Home(tmp_path / "embedded")
    connection.close()
    with patch.dict(connection.settings_dict, NAME=settings.HOME.database):
        yield settings.HOME.root
        connection.close()
    ContentType.objects.clear_cache()


@pytest.fixture
def unloadable(tmp_path):
    row = b'["key","data","2024-01-01 00:00:00+00:00"]\n'
    members = {"home/secrets/wallets": b"00", "database/django_session/000001.jsonl": row * 2}
    return forge(tmp_path / "forged.tar.gz", members)


def test_a_home_moved_to_postgresql_and_back_equals_the_original_and_its_token_verifies(
    original, stack, new_home, tmp_path
):
    assert "chain/state.json.gz" in original.facts[0]
    grown = Portal(tmp_path / "grown", PYTHONPATH=str(ROOT), **stack.environment())
    second = tmp_path / "second.tar.gz"
    script = RESTORE_AND_SAVE_AGAIN.format(first=str(original.backup), second=str(second))

    done = grown.run("shell", "--no-imports", "--command", script)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == original.facts

    call_command("restore", str(second))
    assert [census.take(), census.next_user_id()] == original.facts
    call_command("token", "verify", str(original.token_id))
    call_command("audit", "--replay")
    for path in (second, new_home / "portal.sqlite3", new_home / "secrets/wallets"):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_restore_that_fails_halfway_leaves_the_home_empty(new_home, unloadable):
    with pytest.raises(CommandError, match="a row of django_session does not fit"):
        call_command("restore", str(unloadable))
    assert stored_in(new_home) == []


def test_it_leaves_postgresql_empty_too_and_refuses_one_that_is_not(stack, unloadable, tmp_path):
    portal = Portal(tmp_path / "home", **stack.environment())

    (line,) = portal.run("restore", unloadable).stderr.splitlines()

    assert "a row of django_session does not fit" in line
    assert stored_in(portal.home) == []
    with psycopg.connect(portal.environment["DATABASE_URL"]) as database:
        assert not database.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'").rowcount
        database.execute("CREATE TABLE someone_elses ()")
    assert "is not empty: create a new one" in portal.run("restore", SAMPLE).stderr


def test_a_backup_in_format_1_still_opens_and_its_golem_lives_on(new_home):
    """Never make the sample anew: it stands for the backups that people have."""
    call_command("restore", str(SAMPLE))

    require_migrated()
    golem, now = Golem.objects.get(), clock.now()
    assert (golem.name, holds_own_key(golem.wallet)) == ("Émber 🜂", True)
    note = "bafkreiaghjgwno2jnyx2hxellak5yruai2nziym6igmm57eycctnufzmb4"
    assert store.read_file(note) == b"kept for ever\n"
    history.record([Candle(now, now + 300, 2000, 2000, 2000, 2000, 100)])
    assert live_due_ticks(golem.pk) == 1
    assert list(audit.problems()) == []
