"""A small OpenAI-compatible server on loopback, which answers as well or as badly as it is told."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

NAME = "parrot-1"


def faithful(request, choose=lambda choices: choices[0]):
    """Its notes, said back in the form that was asked for."""
    notes = re.search(r"Your notes: (.*)", request["messages"][-1]["content"])[1]
    words = f"I can tell you this. {notes}"
    if "response_format" not in request:
        return words
    fields = request["response_format"]["json_schema"]["schema"]["properties"]
    choice = {"choice": choose(fields["choice"]["enum"])} if "choice" in fields else {}
    return json.dumps({"words": words} | choice)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        model.requests.append(request | {"authorization": self.headers["Authorization"]})
        with suppress(OSError):
            self.send_response(model.status)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            if model.raw is not None:
                self.wfile.write(model.raw)
                return
            for place, piece in enumerate(re.findall(r"\s*\S{1,4}", model.say(request))):
                if place == model.stalls_at:
                    model.go_on.wait(30)
                chunk = {"choices": [{"index": 0, "delta": {"content": piece}}]}
                self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())
            self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *arguments):
        pass


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.say = [], faithful
        self.status, self.raw = 200, None  # a body to send as it is
        self.stalls_at, self.go_on = None, threading.Event()  # the piece that waits for `go_on`

    def stop(self):
        self.go_on.set()
        self.shutdown()
        self.server_close()


@contextmanager
def running_model():
    server = ModelServer()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.stop()


@pytest.fixture
def model(settings):
    with running_model() as server:
        settings.LLM_URL, settings.LLM_MODEL = server.url, NAME
        yield server
