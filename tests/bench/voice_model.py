"""A real model: its replies beside the reasoner's, and how often its answers pass `vetting`.

Set BARDO_LLM_URL and BARDO_LLM_MODEL to a running server, or BARDO_BENCH_GGUF to a model file,
which is then served on one thread as `bardo model` would. BARDO_BENCH_ASKS says how many of each of
a mind's questions to put. Whether a reply is apt is for a reader to judge, so each is printed.
"""

import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from asgiref.sync import async_to_sync

from tests.bench.conversations import open_world
from tests.bench.report import Report

EACH = int(os.environ.get("BARDO_BENCH_ASKS", "1"))
CONVERSATIONS = {
    "Ember": (
        "are you actually making me any money?",
        "why did you sell last time?",
        "was that a mistake, in hindsight?",
        "work was awful today, my boss tore up my report",
        "if you were a kind of weather, what would you be?",
    ),
    "Tallow": (
        "how long have you got?",
        "are you scared?",
        "where did all the money go?",
        "would you rather have been a fish?",
        "sum yourself up in three words",
    ),
}
LONGEST_HOURS = 48


def main():
    report = Report()
    url, file = os.environ.get("BARDO_LLM_URL"), os.environ.get("BARDO_BENCH_GGUF")
    if not (url or file):
        report.note("a real model", "not measured: set BARDO_LLM_URL or BARDO_BENCH_GGUF")
        return True
    with tempfile.TemporaryDirectory() as scratch:
        open_world(Path(scratch) / "home", fresh=False)
        with model_at(url, file) as clock:
            results = defaultdict(list)
            converse(results, clock)
            put_questions(results, clock)
        for subject, rows in results.items():
            troubles = Counter(trouble for trouble, _, _ in rows if trouble)
            report.note(
                subject,
                f"{len(rows) - troubles.total()} of {len(rows)} passed the checks,"
                f" {sum(is_copy for _, is_copy, _ in rows)} of them mere copies; median"
                f" {median(seconds for _, _, seconds in rows):.0f} s; {dict(troubles)}",
            )
    return report.passed


@contextmanager
def model_at(url, file):
    """Gives a clock: the server's processor time if it is ours, and otherwise real time."""
    from django.conf import settings

    from apps.operations.launch import address
    from apps.voice.llm import local_server

    settings.LLM_SECONDS = 600
    if url:
        settings.LLM_URL = url
        yield time.monotonic
        return
    place, log = address.claim(local_server.HOST, 0), settings.HOME.folder("run") / "llama.log"
    with local_server.serving(local_server.find_program(), Path(file), place.port, 1, log) as ours:
        settings.LLM_URL, settings.LLM_MODEL = f"{place.url}v1", Path(file).stem
        yield lambda: sum(psutil.Process(ours.pid).cpu_times()[:2])


def converse(results, clock):
    from apps.voice import conversation
    from tests.bench.conversation_world import named

    for name, messages in CONVERSATIONS.items():
        for said in messages:
            began, (exchange, cue) = clock(), conversation.reply(named(name), said)
            draft = exchange.reply
            print(f"\nTo {name}: {said}\n  reasoner: {draft}")
            if cue:
                async_to_sync(conversation.hear_out)(exchange, cue)
                text = "" if exchange.trouble else exchange.reply
                note(results["chat"], draft, text, exchange.trouble, clock() - began)


def put_questions(results, clock):
    """The world lives on, and loses a Golem each hour, until each subject has had its share."""
    from apps.golems import care
    from apps.golems.intents import settle
    from apps.golems.mind.protocol.intents import Ask
    from apps.golems.mind.protocol.letters import Unanswered
    from apps.golems.models import Intent
    from apps.voice.llm import questions
    from tests.bench.conversation_world import live, named

    questions.introduce()
    for name in ("Wick", "Cinder", "Pip")[:EACH]:
        care.retire(named(name))
    for _ in range(LONGEST_HOURS * bool(EACH)):
        live(3_600)
        for intent in Intent.objects.filter(kind="ask", status="pending"):
            ask, began = Ask.model_validate(intent.payload), clock()
            if len(results[ask.subject]) >= EACH:
                settle(intent, Unanswered(key=ask.key, reason="was not needed"))
                continue
            letter = questions.answer(intent)
            print(f"\n{ask.subject}: {ask.facts}\n  choice: {getattr(letter, 'choice', '')}")
            trouble, text = getattr(letter, "reason", ""), getattr(letter, "text", "")
            note(results[ask.subject], ask.facts, text, trouble, clock() - began)
        if all(len(results.get(subject, ())) >= EACH for subject in questions.PATIENCE):
            return


def note(rows, facts, text, trouble, seconds):
    rows.append((trouble, bool(text) and text in " ".join(facts.split()), seconds))
    print(f"  model: {text or f'({trouble})'} [{seconds:.0f} s]", flush=True)


if __name__ == "__main__":
    sys.exit(not main())
