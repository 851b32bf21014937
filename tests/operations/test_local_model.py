"""`bardo model`, against a hub and a llama-server of the test's own."""

import json
import socket
import subprocess
import sys
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from bardo_portal import model_limits
from tests.fixtures.portal import Portal

WEIGHTS = b"GGUF" + bytes(2_000)
LLAMA_SERVER = f"""#!{sys.executable}
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
flag = lambda name: sys.argv[sys.argv.index(name) + 1]
class Health(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
assert len(open(flag("--model"), "rb").read()) == {len(WEIGHTS)}
HTTPServer((flag("--host"), int(flag("--port"))), Health).serve_forever()
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", f'"{sha256(WEIGHTS).hexdigest()}"')
        self.send_header("Content-Length", str(len(WEIGHTS)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.weights)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub():
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.status, server.weights = 200, WEIGHTS
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    (tmp_path / "llama-server").write_text(LLAMA_SERVER)
    (tmp_path / "llama-server").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


@pytest.fixture
def portal(programs, hub):
    endpoint = f"http://127.0.0.1:{hub.server_port}"
    cache = str(programs / "cache")
    return Portal(programs / "home", HF_ENDPOINT=endpoint, HF_HOME=cache, HF_HUB_CACHE=cache)


def refusal(portal):
    done = portal.run("model", "--port", "0")
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr.splitlines()[-1]


def test_a_damaged_download_is_dropped_and_the_next_is_served_until_stopped(portal, hub):
    hub.weights = WEIGHTS[:-1] + b"!"
    assert "was damaged, and is deleted" in refusal(portal)
    hub.weights = WEIGHTS
    command = [portal.program, "model", "--port", "0", "--json"]
    with subprocess.Popen(command, env=portal.environment, stdout=subprocess.PIPE) as serving:
        try:
            facts = json.loads(serving.stdout.readline())
            assert facts["model"] == "smollm2-1.7b-instruct-q4_k_m"
            assert facts["url"].startswith("http://127.0.0.1:")
            assert requests.get(facts["url"], timeout=10).ok
        finally:
            serving.terminate()
    assert serving.returncode == 0
    with pytest.raises(requests.ConnectionError):
        requests.get(facts["url"], timeout=10)


def test_a_hub_that_refuses_or_is_absent_is_named(portal, hub):
    hub.status = 403
    assert "the hub answered 403 for HuggingFaceTB/" in refusal(portal)
    hub.shutdown()
    hub.server_close()
    assert "could not be fetched from the hub: [Errno" in refusal(portal)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "is neither a file nor"),
        (b"<html>", "not a model in the GGUF format"),
        (WEIGHTS[:99], "llama-server could not serve mine.gguf: see "),
    ],
)
def test_a_bad_file_is_refused(programs, content, cause):
    if content:
        (programs / "mine.gguf").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        call_command("model", str(programs / "mine.gguf"), port=0)


@pytest.mark.parametrize(
    ("text", "price"), [("", None), ("0", (0, 0)), ("$3 / $15", (3, 15)), ("0.2", (0.2, 0.2))]
)
def test_a_price_is_read(monkeypatch, text, price):
    monkeypatch.setenv("BARDO_LLM_PRICE", text)
    assert model_limits.price("BARDO_LLM_PRICE") == price


@pytest.mark.parametrize("text", ["free", "-1", "nan", "0,5", "1/2/3", "/2"])
def test_a_price_that_cannot_be_read_is_refused(monkeypatch, text):
    monkeypatch.setenv("BARDO_LLM_PRICE", text)
    with pytest.raises(ImproperlyConfigured, match="BARDO_LLM_PRICE has"):
        model_limits.price("BARDO_LLM_PRICE")


def test_a_taken_port_or_a_missing_program_is_refused_before_any_download(programs):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(CommandError, match=f"port {port} is taken"):
            call_command("model", "absent.gguf", port=port)
    (programs / "llama-server").unlink()
    with pytest.raises(CommandError, match="llama-server is not on the PATH"):
        call_command("model", "absent.gguf", port=0)
