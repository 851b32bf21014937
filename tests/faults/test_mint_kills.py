"""SIGKILL a real Celery worker all through a mint, and count the tokens on a real anvil.

The worker also imports this module, which arms it from outside: it dies just before the
database write that the file at BARDO_TEST_TRIGGER describes, with that step's work done.
"""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from django.conf import settings
from django.db.backends.signals import connection_created

from apps.chain import audit as chain_audit
from apps.chain.models import Transaction
from apps.common.sweeps import ERRAND_QUEUE
from apps.golems.models import InboxLetter
from apps.nfts import audit, copies, mint_steps, minting, tasks  # noqa: F401 (loaded before the fork)
from apps.nfts.models import Token
from apps.nfts.verify import verify
from bardo_portal.celery import app
from tests.chain.helpers import series
from tests.fixtures.chain import dev_chain  # noqa: F401
from tests.fixtures.golems import begin_world, hatch

HOLD = "hold"
NEVER = "never"

# The write that it dies before, and the state that the token is left in.
DEATHS = [
    ('INSERT INTO "nfts_token"', None),
    ("UPDATE \"nfts_token\".*'rendered'.*'captured'", "captured"),
    ("UPDATE \"nfts_token\".*'stored'.*'rendered'", "rendered"),
    ('INSERT INTO "chain_signing"', "stored"),
    ("UPDATE \"nfts_token\".*'signed'.*'stored'", "stored"),
    ("UPDATE \"chain_transaction\".*\\['sent'", "signed"),
    ("UPDATE \"nfts_token\".*'broadcast'.*'signed'", "signed"),
    ('INSERT INTO "chain_journalentry"', "broadcast"),
    ('INSERT INTO "chain_holding"', "broadcast"),
    ("UPDATE \"chain_transaction\".*\\['mined'", "broadcast"),
    ("UPDATE \"nfts_token\".*'minted'", "broadcast"),
    ('INSERT INTO "golems_inboxletter"', "broadcast"),
]


def die_on_cue(execute, sql, params, many, context):
    trigger = Path(os.environ["BARDO_TEST_TRIGGER"])
    # Its successor must not run ahead while the test looks at what it left.
    while (cue := trigger.read_text()) == HOLD:
        time.sleep(0.02)
    if re.match(cue, f"{sql} {[str(value) for value in params or ()]}"):
        set_cue(trigger, HOLD)
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(sql, params, many, context)


def set_cue(trigger, cue):
    (draft := trigger.with_name(f"draft-{os.getpid()}")).write_text(cue)
    draft.replace(trigger)


def arm(connection, **_):
    connection.execute_wrappers[:] = [die_on_cue]


if "BARDO_TEST_TRIGGER" in os.environ:
    connection_created.connect(arm)


class Worker:
    def __init__(self, folder):
        self.trigger = folder / "trigger"
        set_cue(self.trigger, HOLD)

    def sweep_until(self, done):
        deadline = time.monotonic() + 60
        while not done():
            assert time.monotonic() < deadline, f"never reached: {self.trigger.read_text()}"
            for sweep in (tasks.render_tokens, tasks.send_tokens):
                app.send_task(sweep.name, queue=ERRAND_QUEUE)
            time.sleep(0.1)

    def die_before(self, write):
        set_cue(self.trigger, write)
        self.sweep_until(lambda: self.trigger.read_text() == HOLD)

    def finish(self, golem):
        set_cue(self.trigger, NEVER)
        self.sweep_until(lambda: golem.intents.get().status != "pending")
        set_cue(self.trigger, HOLD)


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    worker = Worker(tmp_path_factory.mktemp("worker"))
    command = ["celery", "-A", "bardo_portal.celery", "worker", "-c1", "--include", __name__]
    environment = {
        "DJANGO_SETTINGS_MODULE": "bardo_portal.settings",
        "BARDO_TEST_TRIGGER": str(worker.trigger),
    }
    process = subprocess.Popen(
        [sys.executable, "-m", *command],
        cwd=settings.SITE_DIR,
        env=os.environ | environment,
        start_new_session=True,
    )
    yield worker
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "anvil_too",
    [pytest.param(False, marks=pytest.mark.thorough), True],
    ids=["the worker", "anvil too"],
)
def test_a_death_at_each_step_still_yields_exactly_one_token(dev_chain, worker, anvil_too):  # noqa: F811
    begin_world()
    golem = hatch()
    for write, state in DEATHS:
        worker.die_before(write)
        if anvil_too:
            dev_chain.restart()
        assert Token.objects.values_list("state", flat=True).first() == state, write
        assert golem.intents.get().status == "pending"
    worker.finish(golem)

    token = Token.objects.get()
    assert series().totalSupply().call() == 1
    assert series().tokenURI(token.pk).call() == token.token_uri
    assert series().ownerOf(token.pk).call() == golem.wallet.address
    # The three deployments and the mint: nothing else was ever signed or mined.
    operator = token.transaction.wallet.address
    assert Transaction.objects.count() == dev_chain.w3.eth.get_transaction_count(operator) == 4
    assert InboxLetter.objects.get().letter.token_id == token.pk
    assert [*chain_audit.problems(), *audit.problems()] == []
    assert verify(copies.from_store(token)).problems == []


@pytest.mark.django_db(transaction=True)
def test_a_token_that_kills_every_worker_is_given_up(dev_chain, worker):  # noqa: F811
    begin_world()
    golem = hatch()
    for _ in range(minting.MOST_TRIES):
        worker.die_before("UPDATE \"nfts_token\".*'stored'.*'rendered'")
    worker.finish(golem)
    assert InboxLetter.objects.get().letter.reason == "the worker died 5 times while making it"
    assert series().totalSupply().call() == 0
