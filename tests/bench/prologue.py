"""A first `bardo up`, as a visitor finds it: when it has life in it, and how pages answer."""

import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.report import Report
from tests.fixtures.portal import Portal

WITHIN_SECONDS = 180
GIVE_UP_SECONDS = 900
PAGES = ("/", "/world/", "/world/lethe/", "/graveyard/", "/gallery/")


def finds(pages):
    """Each thing that the visitor should find, judged from the pages alone."""
    phases = re.findall(r'href="\?phase=(\w+)[^>]*>\w+ <span[^>]*>[1-9]', pages["/world/"])
    return {
        "Golems in three phases": len(phases) >= 3,
        "a grave": "/memorial/" in pages["/graveyard/"],
        "Lethe entries": bool(re.search(r'href="/world/lethe/\d+/', pages["/world/lethe/"])),
        "a playable token": "data-preview=" in pages["/gallery/"],
        "the prologue's end": 'id="prologue"' not in pages["/"],
    }


def main():
    report, found, waits = Report(), {}, []
    with tempfile.TemporaryDirectory() as folder:
        portal = Portal(Path(folder) / "home")
        began = time.monotonic()
        with portal.up("--residents", "20"):
            while "the prologue's end" not in found and time.monotonic() - began < GIVE_UP_SECONDS:
                replies = {path: portal.get(path) for path in PAGES}
                waits += [reply.elapsed.total_seconds() for reply in replies.values()]
                now = finds({path: reply.text for path, reply in replies.items()})
                for name in now.keys() - found.keys():
                    if now[name]:
                        found[name] = time.monotonic() - began
                time.sleep(3)
            audit = portal.ask("audit")
        tokens = dict(portal.rows("select occasion, count(*) from nfts_token group by 1"))
        log = portal.log.read_text()

    for name in now:
        seconds = found.get(name, float("inf"))
        if name == "the prologue's end":
            report.note(name, f"{seconds:.0f} s")
        else:
            met = seconds <= WITHIN_SECONDS and now[name]
            report.check(name, f"after {seconds:.0f} s", met, "180 s, and still so at the end")
    p95 = 1000 * statistics.quantiles(waits, n=20)[-1]
    figure = f"median {1000 * statistics.median(waits):.0f} ms, p95 {p95:.0f} ms of {len(waits)}"
    report.check("pages meanwhile", figure, p95 < 500, "p95 under 500 ms")
    report.note("tokens", tokens)
    report.check(
        "audit and log",
        audit["problems"] or log.count("Traceback"),
        audit["ok"] and "Traceback" not in log,
        "clean",
    )
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
