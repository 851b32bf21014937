"""How often a real model's answers are usable: in the form asked, and past `vetting`.

Set BARDO_LLM_URL to a running server, or BARDO_BENCH_GGUF to a model file, which is then served on
one thread by the `llama-server` on the PATH. Pass -v to read the answers.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from statistics import median
from urllib.request import urlopen

from tests.bench.report import Report

EACH = int(os.environ.get("BARDO_BENCH_ASKS", "10"))
QUESTIONS = (
    "how are you?", "what worries you?", "why did you sell?", "why?", "what have you learned?",
    "what did you dream?", "how long do you have left?", "are you making money?",
    "are you afraid to die?", "where is ETH going?", "what's your strategy?", "how do you feel?",
)  # fmt: skip


@contextmanager
def llama_server(model_file):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = ["llama-server", "-m", model_file, "--host", "127.0.0.1", "--port", str(port)]
    command += ["--threads", "1", "--parallel", "1", "-c", "2048", "--temp", "0.3", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
                    break
                time.sleep(0.2)
            else:
                raise RuntimeError(f"llama-server could not serve {model_file}")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def main():
    report = Report()
    if url := os.environ.get("BARDO_LLM_URL"):
        return measure(report, url)
    if model_file := os.environ.get("BARDO_BENCH_GGUF"):
        with llama_server(model_file) as url:
            return measure(report, url)
    report.note("a real model", "not measured: set BARDO_LLM_URL or BARDO_BENCH_GGUF")
    return True


def measure(report, url):
    """In a process and a home of its own, since the settings are read once."""
    with tempfile.TemporaryDirectory() as home:
        settings = {"BARDO_HOME": home, "BARDO_LLM_URL": url}
        settings["DJANGO_SETTINGS_MODULE"] = "bardo_portal.settings"
        inner = "from tests.bench.voice_model import ask_it_all; ask_it_all()"
        lived = subprocess.run(
            [sys.executable, "-c", inner, *sys.argv[1:]], env=os.environ | settings
        )
    report.check(
        "the life replays, and no ask is left", lived.returncode == 0, not lived.returncode, True
    )
    return report.passed


def ask_it_all():
    import django

    django.setup()
    from django.core.management import call_command

    from apps.golems import replay
    from apps.golems.models import Intent

    call_command("migrate", verbosity=0)
    results = defaultdict(list)
    golems = live_with_the_model(results)
    report = Report()
    for subject, rows in results.items():
        troubles = Counter(trouble for trouble, _, _ in rows if trouble)
        copied = sum(is_copy for _, is_copy, _ in rows)
        report.note(
            subject,
            f"{len(rows) - troubles.total()} of {len(rows)} passed the checks,"
            f" {copied} of them mere copies;"
            f" median {median(seconds for _, _, seconds in rows):.1f} s; {dict(troubles)}",
        )
    replays = all(len(set(replay.digests(golem.pk))) == 1 for golem in golems)
    sys.exit(not replays or Intent.objects.filter(kind="ask", status="pending").exists())


def live_with_the_model(results):
    """One Golem lives until the model has had its share of each subject. Others die, for words."""
    from apps.golems.intents import settle
    from apps.golems.mind.protocol.letters import Minted
    from apps.golems.models import Golem, Intent
    from apps.voice import model_questions
    from tests.fixtures.golems import begin_world, hatch, live_for, person, retire

    begin_world()
    golem = hatch(owner=person(), mortality={"immortal": True})
    doomed = [hatch(f"Brief {number}") for number in range(EACH)]
    model_questions.introduce()
    for hour in range(1, 300):
        live_for(1)
        # Tokens are only numbered: rendering them would measure nothing here.
        for mint in Intent.objects.filter(kind="mint", status="pending"):
            settle(mint, Minted(key=mint.key, token_id=mint.pk))
        if hour > 5 and doomed:
            retire(doomed.pop())
        answer_asks(results, golem)
        if (
            len(results) == len(model_questions.PATIENCE)
            and min(map(len, results.values())) >= EACH
        ):
            break
    converse(results, Golem.objects.get(pk=golem.pk))
    return Golem.objects.all()


def answer_asks(results, golem):
    from apps.golems.intents import settle
    from apps.golems.mind.protocol.intents import Ask
    from apps.golems.mind.protocol.letters import Unanswered
    from apps.golems.models import Intent
    from apps.voice import model_questions

    for intent in Intent.objects.filter(kind="ask", status="pending"):
        ask, began = Ask.model_validate(intent.payload), time.monotonic()
        wanted = intent.golem_id == golem.pk or ask.subject == "last_words"
        if not wanted or len(results[ask.subject]) >= EACH:
            settle(intent, Unanswered(key=ask.key, reason="was not needed"))
            continue
        letter = model_questions.answer(intent)
        trouble, text = getattr(letter, "reason", ""), getattr(letter, "text", "")
        note(results[ask.subject], ask.facts, text, trouble, began, getattr(letter, "choice", ""))


def converse(results, golem):
    from asgiref.sync import async_to_sync

    from apps.voice import conversation

    for said in QUESTIONS[: EACH + 2]:
        began = time.monotonic()
        exchange, cue = conversation.reply(golem, said)
        async_to_sync(conversation.hear_out)(exchange, cue)
        text = "" if exchange.trouble else exchange.reply
        note(results["chat"], cue.facts, text, exchange.trouble, began)


def note(rows, facts, text, trouble, began, choice=""):
    rows.append((trouble, bool(text) and text in facts, time.monotonic() - began))
    if "-v" in sys.argv:
        print(f"\n  given: {facts}\n  said:  {text or f'({trouble})'} {choice}", flush=True)


if __name__ == "__main__":
    sys.exit(not main())
