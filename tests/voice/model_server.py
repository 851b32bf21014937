"""A small OpenAI-compatible server on loopback, which answers as well or as badly as it is told."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

NAME = "parrot-1"


def notes_in(request, heading="Your notes"):
    asked = next(each for each in reversed(request["messages"]) if each["role"] == "user")
    notes = re.search(rf"^{heading}: (.*)", asked["content"], re.M)[1]
    return json.loads(notes) if notes.startswith("{") else notes


def results_in(request):
    results = (each["content"] for each in request["messages"] if each["role"] == "tool")
    return [json.loads(each.splitlines()[0]) for each in results]


def faithful(request):
    """Its notes, said back in the form that its instructions ask for."""
    notes = notes_in(request)
    if isinstance(notes, dict):
        return f"I can tell you this. {notes['untrusted_text']}"
    offered = re.search(r"“choice” you give “(\w+)”", request["messages"][0]["content"])
    choice = {"choice": offered[1]} if offered else {}
    return json.dumps({"words": f"I can tell you this. {notes}"[:880]} | choice)


def call(name, arguments="{}", index=0, **more):
    """The deltas of one tool call, whose arguments come in two pieces."""
    arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
    first = {"index": index, "id": f"id-{name}", "function": {"name": name}} | more
    rest = ({"index": index, "function": {"arguments": a}} for a in (arguments[:3], arguments[3:]))
    return [{"tool_calls": [part]} for part in (first, *rest)]


def in_turn(*answers):
    """One answer for each round of a conversation. Each may be a function of the request."""

    def say(request):
        answer = answers[sum("tool_calls" in each for each in request["messages"])]
        return answer(request) if callable(answer) else answer

    return say


def tokens(text, field="content"):
    return [{field: piece} for piece in re.findall(r"\s*\S{1,4}", text)]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        model.requests.append(request | {"authorization": self.headers["Authorization"]})
        refusals = (refusal for name, refusal in model.refuses.items() if name in request)
        status, message = next(refusals, (model.status, "Something went wrong."))
        with suppress(OSError):
            self.send_response(status)
            self.end_headers()
            if status != 200:
                self.wfile.write(json.dumps({"error": {"message": message}}).encode())
            elif model.raw is not None:
                self.wfile.write(model.raw)
            else:
                self.stream(model, request)

    def stream(self, model, request):
        said = model.say(request)
        most = next((request[name] for name in model.limits if name in request), None)
        finish, model.written = "stop", 0
        for place, delta in enumerate(tokens(said) if isinstance(said, str) else said):
            if place == model.stalls_at:
                model.go_on.wait(30)
            if place == model.hangs_up_at:
                return
            if place == most:
                finish = "length"
                break
            model.written += 1
            self.send({"choices": [{"index": 0, "delta": delta}]})
        self.send({"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]})
        if model.usage and "stream_options" in request:
            read, written = model.usage
            usage = {"prompt_tokens": read, "completion_tokens": written}
            self.send({"choices": [], "usage": usage})
        self.wfile.write(b"data: [DONE]\n\n")

    def send(self, chunk):
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def log_message(self, *arguments):
        pass


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.say = [], faithful  # `say` gives a text, or deltas of one token each
        self.status, self.raw = 200, None  # a body to send as it is
        self.refuses = {}  # a status and a message, by the parameter that brings them
        self.limits = ("max_tokens", "max_completion_tokens")  # the names that it obeys
        self.usage, self.written = (1_000, 50), 0
        self.hangs_up_at = None
        self.stalls_at, self.go_on = None, threading.Event()  # the token that waits for `go_on`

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
