import subprocess
from contextlib import ExitStack

import psycopg
import pytest
from django.conf import settings

from tests.fixtures.portal import Portal, wait_until
from tests.fixtures.stack import running_stack

pytestmark = [
    pytest.mark.both_stacks,
    pytest.mark.skipif(not settings.OWN_WORKERS, reason="set BARDO_TEST_STACK=1"),
]


def count(portal, rows):
    with psycopg.connect(portal.environment["DATABASE_URL"]) as database:
        return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def test_processes_run_apart_make_one_portal(tmp_path):
    with running_stack() as stack, ExitStack() as running:
        servers = stack.environment() | {"BARDO_PROCESSES": "web=2,heartbeat=1,render=0"}
        portal = Portal(tmp_path / "home", **servers)
        running.enter_context(portal.up("--residents", "0", "--speed", "600"))
        assert {"web server 2", "chain worker"} <= set(portal.record()["children"])

        command = [portal.program, "run", "render"]
        worker = running.enter_context(subprocess.Popen(command, env=portal.environment))
        running.callback(worker.kill)
        with psycopg.connect(servers["DATABASE_URL"]) as database:
            database.execute("UPDATE world_house SET residents = 1")
        wait_until(lambda: portal.get("/tokens/1/").ok)

        stack.redis.flush()
        ticks = "events_golemevent WHERE type = 'heartbeat.tick'"
        lived = count(portal, ticks)
        wait_until(lambda: count(portal, ticks) > lived + 10)
        wait_until(lambda: portal.get("/healthz").ok)
