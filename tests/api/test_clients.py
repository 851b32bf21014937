"""Other people's clients, against the real web server."""

import importlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import pytest
import requests
from asgiref.sync import async_to_sync
from django.core.cache import cache
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from apps.golems.models import Golem, InboxLetter
from apps.trials.backtests import jobs
from tests.fixtures.api import key_for, operations
from tests.fixtures.fuzzing import fuzz
from tests.fixtures.golems import begin_world, hatch, live_for, person
from tests.fixtures.portal import BARDO
from tests.fixtures.served import web_server

DIPS = {"name": "Dips", "buy": "rsi(14) < 40", "sell": "rsi(14) > 60"}


@pytest.fixture
def owner(transactional_db):
    begin_world()
    return person()


@pytest.fixture
def origin(_web_server, owner):
    return _web_server.origin


def assistant_at(origin, key, mode):
    """Calls one tool a connection, so that the test can live ticks between them."""

    async def call(name, /, **arguments):
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {key}"}, timeout=120) as http,
            Client(streamable_http_client(f"{origin}/mcp", http_client=http), mode=mode) as client,
        ):
            result = await client.call_tool(name, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    return async_to_sync(call)


def test_the_official_mcp_client_hatches_reads_feeds_talks_and_teaches(origin, owner):
    key = key_for(owner)
    call, with_a_handshake = (assistant_at(origin, key, mode) for mode in ("auto", "legacy"))
    its = {"golem_id": with_a_handshake("hatch_golem", name="Ash")["id"]}
    for each in (call, with_a_handshake):
        each("feed_golem", **its, amount="12.50", idempotency_key="supper")
    test = call("start_backtest", rule=DIPS)
    call("teach_rule", **its, rule=DIPS)
    jobs.advance()
    live_for(1)

    assert call("get_golem", **its)["name"] == "Ash"
    assert {"label": "Fed by you", "amount": "12.50"} in call("get_money", **its)["lines"]
    assert call("get_backtest", backtest_id=test["id"])["result"]["luck"]["sentence"]
    titles = [line["title"] for line in call("get_playbook", **its)["lines"]]
    assert {"untrusted_text": "Dips"} in titles
    assert call("talk_to_golem", **its, message="How are you?")["reply"]["untrusted_text"]


def test_a_desktop_assistant_uses_the_same_key_on_stdio(owner):
    golem, key = hatch(owner=owner), key_for(owner)
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "bardo_portal.settings"}
    server = StdioServerParameters(
        command=BARDO, args=["mcp"], env=environment | {"BARDO_API_KEY": key}
    )

    async def feed_before_and_after_revoking():
        async with Client(server) as client:
            meal = {"golem_id": golem.pk, "amount": "5"}
            first = await client.call_tool("feed_golem", meal)
            await owner.api_keys.aupdate(revoked_at=owner.date_joined)
            return first, await client.call_tool("feed_golem", meal)

    first, second = async_to_sync(feed_before_and_after_revoking)()
    assert (first.is_error, second.structured_content["code"]) == (False, "unauthorized")
    assert golem.inbox.get().letter.amount == 5_000_000


def test_a_generated_client_hatches_reads_and_feeds(origin, owner, tmp_path, monkeypatch):
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    command = [
        *(Path(sys.executable).with_name("openapi-python-client"), "generate", "--fail-on-warning"),
        *("--url", f"{origin}/api/v1/openapi.json", "--config", "config.json", "--meta", "none"),
        *("--output-path", "generated"),
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    monkeypatch.syspath_prepend(tmp_path)
    models = importlib.import_module("generated.models")
    client = importlib.import_module("generated").AuthenticatedClient(origin, key_for(owner))

    def call(name, *path, **more):
        return importlib.import_module(f"generated.api.{name}").sync(*path, client=client, **more)

    golem = call("golems.hatch_golem", body=models.Newborn(name="Ash"))
    for _ in range(2):
        call("care.feed_golem", golem.id, body=models.Meal(amount="12.50"), idempotency_key="a")
    live_for(1)

    assert call("world.get_world").now == call("golems.get_golem", golem.id).at
    assert 61 < float(call("records.get_positions", golem.id).nav) < 63
    assert "owner.fed" in [each.type_ for each in call("events.list_events").items]
    assert call("golems.get_golem", 999).code == "not_found"


@pytest.mark.both_stacks
def test_a_write_is_done_once_by_two_servers_at_once_and_after_one_has_gone(origin, owner):
    golem, key = hatch(owner=owner), key_for(owner)
    writes = {
        "/golems": {"name": "Ash"},
        f"/golems/{golem.pk}/feed": {"amount": "12.50"},
        f"/golems/{golem.pk}/talk": {"message": "Hello"},
    }

    def send(server, path):
        headers = {"Authorization": f"Bearer {key}", "Idempotency-Key": path}
        response = requests.post(f"{server}/api/v1{path}", json=writes[path], headers=headers)
        assert response.ok, response.text
        return response.text

    with web_server() as other, ThreadPoolExecutor(6) as pool:
        requests.get(f"{other.origin}/api/v1/world")
        servers = [origin, other.origin] * 3
        answers = {path: set(pool.map(send, servers, [path] * 6)) for path in writes}

    assert answers == {path: {send(origin, path)} for path in writes}
    assert Golem.objects.count() == 2
    assert (InboxLetter.objects.count(), golem.exchanges.count()) == (1, 1)


def test_schemathesis_finds_no_fault(origin, owner, tmp_path):
    flags = ("--phases", "fuzzing", "--max-examples", "3", "--seed", "1")
    passed, output = fuzz(
        origin,
        key_for(owner),
        tmp_path,
        *flags,
        between=cache.clear,
        golem_id=hatch(owner=owner).pk,
    )

    assert passed, output
    assert re.search(rf"Tested: {len(operations())}\b", output), output
