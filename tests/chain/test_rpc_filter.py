"""Who can reach the dev chain, and what each may ask of it."""

import json
import socket

import pytest
import requests
from django.db import transaction

from apps.chain.dev import rpc_filter
from apps.chain.rpc import endpoint
from apps.common.home import Home
from tests.fixtures.browser import chromium
from tests.fixtures.chain import running_dev_chain, start_plain_anvil

WALLET = {"Origin": "chrome-extension://nkbihfbeogaeaoehlefnkodbefgpgknn"}
MINE = {"jsonrpc": "2.0", "id": 7, "method": "evm_mine", "params": []}
HEIGHT = MINE | {"id": 8, "method": "eth_blockNumber"}
TRY_TO_MINE = """async ([url, call]) => {
  await fetch(url, { method: "POST", body: call, mode: "no-cors" }).catch(() => {});
  const headers = { "Content-Type": "application/json" };
  await fetch(url, { method: "POST", body: call, headers }).catch(() => {});
  return new Promise((resolve) => {
    const socket = new WebSocket(url.replace("http", "ws"));
    socket.onopen = () => socket.send(call);
    socket.onmessage = () => resolve("answered");
    socket.onerror = () => resolve("refused");
  });
}"""


@pytest.fixture(scope="module")
def node(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic(), running_dev_chain() as node:
        yield node
        transaction.set_rollback(True)


def post(call, headers=None):
    return requests.post(endpoint.published_url(), json=call, headers=headers, timeout=60)


def test_a_program_may_call_anything(node):
    before = node.w3.eth.block_number
    assert "result" in post(MINE).json()
    assert node.w3.eth.block_number == before + 1


def test_a_wallet_may_only_read_and_send(node):
    before = node.w3.eth.block_number
    unsigned = MINE | {"method": "eth_sendTransaction"}
    *refused, height = post([MINE, unsigned, MINE | {"method": []}, HEIGHT], WALLET).json()

    assert [(each["id"], each["error"]["code"]) for each in refused] == [(7, -32601)] * 3
    assert int(height["result"], 16) == node.w3.eth.block_number == before
    assert post([[MINE]], WALLET).json()[0]["error"]["code"] == -32600


@pytest.mark.parametrize("origin", ["https://example.org", "null", "", "http://127.0.0.1:8000"])
def test_a_page_may_not_even_read(node, origin):
    assert post(HEIGHT, {"Origin": origin}).status_code == 403


def test_what_is_not_json_is_named(node):
    answer = requests.post(endpoint.published_url(), data="[" * 100_000, timeout=60)
    assert answer.json()["error"]["message"] == "the request is not JSON"


def test_a_page_in_chromium_can_mine_no_block_at_either_address(node):
    before, call = node.w3.eth.block_number, json.dumps(MINE)
    with chromium() as browser:
        page = browser.new_page()
        page.goto(endpoint.published_url())  # an error page, of the filter's own origin
        for url in (node.url, endpoint.published_url()):
            assert page.evaluate(TRY_TO_MINE, [url, call]) == "refused"
        unguarded = start_plain_anvil("--no-cors", "--prune-history")
        try:
            assert page.evaluate(TRY_TO_MINE, [unguarded.url, call]) == "answered"
        finally:
            unguarded.kill()
    assert node.w3.eth.block_number == before


def test_the_port_is_kept_unless_it_is_taken(settings, tmp_path):
    settings.HOME = Home(tmp_path)
    with rpc_filter.serving():
        port = endpoint.published_port()
        assert post(HEIGHT).json()["error"]["message"] == "the dev chain does not answer"
    with rpc_filter.serving():
        assert endpoint.published_port() == port
    with socket.create_server(("127.0.0.1", port)), rpc_filter.serving():
        assert endpoint.published_port() != port
