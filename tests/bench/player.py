"""The player in Chromium: size, start, speed, latency and the cost of drawing.

These are wall-clock times, so run it on an idle machine.
"""

import gzip
import json
import os
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import django
import psutil

import bardo_synth
from apps.golems.instruments.ensembles import ENSEMBLES
from tests.bench.report import Report
from tests.synth.grown import EVERY_MARK, grown, song_of

ROUNDS = 5
CHANGES = 20
# -60 dB.
AUDIBLE = 0.001


@contextmanager
def open_site():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from tests.fixtures.player import Site, serving

    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), Site) as site:
        yield site


def snapshot_of(name):
    return bardo_synth.audition(bardo_synth.preset(name))


def sizes(report):
    from django.conf import settings

    built = settings.BUILT_DIR
    for name, path in {
        "brotli": "compressed/worker.js.br",
        "gzip": "compressed/worker.js.gz",
        "no compression": "engine/worker.js",
    }.items():
        size = (built / path).stat().st_size / 1e6
        report.check(f"engine on the wire, {name}", f"{size:.2f} MB", size <= 5, "5 MB; aim 4")
    for folder in ("sound", "rack"):
        scripts = (built / "static" / "js" / folder).glob("*.js")
        size = sum(len(gzip.compress(script.read_bytes())) for script in scripts)
        report.note(f"static/js/{folder}, gzipped file by file", f"{size / 1e3:.0f} KB")


def starting(report, site):
    """Each round is a first visit: a new browser, with nothing cached or compiled."""
    from tests.fixtures.browser import chromium

    token, _ = site.token("token", snapshot_of("ambient_default"))
    sounds, take_overs = [], []
    for _ in range(ROUNDS):
        with chromium() as browser:
            page = browser.new_page()
            site.open_deck(page, {"token": {"play": "", **token}})
            page.wait_for_timeout(1000)
            page.evaluate(TIME_THE_START, AUDIBLE)
            # As a hand does it: a quarter of a second from reaching the button to letting go.
            page.hover("#token")
            page.wait_for_timeout(170)
            page.click("#token", delay=80)
            sound, take_over = page.evaluate("timings")
            sounds.append(sound)
            take_overs.append(take_over / 1000)
    _check_all(report, "click to sound", sounds, 300, "{:.0f} ms")
    _check_all(report, "click to the engine", take_overs, 5, "{:.1f} s")


TIME_THE_START = """(level) => {
    const deck = document.querySelector("[data-deck]");
    const tookOver = new Promise((resolve) => new MutationObserver(() => {
        if (deck.dataset.source === "engine") resolve(performance.now());
    }).observe(deck, { attributes: true }));
    const late = new Promise((resolve) => setTimeout(resolve, 30_000, Infinity));
    window.timings = Promise.all([ear.heard(level), tookOver].map((t) => Promise.race([t, late])))
        .then((times) => times.map((time) => time - ear.clickedAt));
}"""


def speeds(report, site, page):
    """The first is on a cold engine, which Chromium is still compiling on its other threads."""
    site.open_deck(page, {})
    page.evaluate(
        """async () => {
            const { Engine } = await import("/static/js/sound/engine.js");
            window.engine = await Engine.load("/engine/");
        }"""
    )
    songs = {name: snapshot_of(name) for name in bardo_synth.PRESET_NAMES}
    for seed, ensemble in enumerate(ENSEMBLES, 8000):
        songs[f"a grown {ensemble}"] = song_of(grown(seed, ensemble), marks=EVERY_MARK)
    for name, song in songs.items():
        snapshot = json.dumps(song)
        before, began = _children_seconds(), time.perf_counter()
        page.evaluate("s => engine.render(s, 60).then(() => {})", snapshot)
        speed = 60 / (time.perf_counter() - began)
        by_processor = 60 / (_children_seconds() - before)
        figure = f"{speed:.1f}× real time ({by_processor:.1f}× by all of Chromium's processor time)"
        report.check(f"{name} in Chromium", figure, speed >= 10, "10×")


def latency(report, site, page, host):
    """The full default rack, its level mapped to pleasure, from silence to the first sound."""
    row = {"source": "Pleasure", "output": "master_level", "range": [0, 1], "alpha": 1}
    song = snapshot_of("ambient_default")
    song["rack"]["cv_map"] = [row]
    glad, glum = (
        song | {"cortical_state": song["cortical_state"] | {"pleasure": p}} for p in (1, -1)
    )
    url = site.write("song.json", json.dumps(glad))
    live = {"listen": "", "golem": 1, "song": url, "engine": "/engine/"}
    site.open_deck(page, {"live": live}, host)
    page.click("#live")
    page.evaluate("ear.heard(0.05)")
    delays = page.evaluate(TIME_THE_CHANGES, [glad, glum, CHANGES, AUDIBLE])
    _check_all(report, f"state to ear, at {host}", delays, 300, "{:.0f} ms")
    report.note("  dropouts meanwhile", page.get_attribute("[data-deck]", "data-dropouts"))


TIME_THE_CHANGES = """async ([glad, glum, count, level]) => {
    ear.recording = false;
    const delays = [];
    while (delays.length < count) {
        sing(glum);
        await new Promise((wake) => setTimeout(wake, 1000 + 100 * Math.random()));
        if (ear.peak() >= level) throw new Error("it did not fall silent");
        const sent = performance.now();
        sing(glad);
        delays.push((await ear.heard(level)) - sent);
    }
    return delays;
}"""


def drawing(report, page):
    costs = page.evaluate(
        """async () => {
            const costs = [], request = requestAnimationFrame;
            window.requestAnimationFrame = (frame) => request((now) => {
                const began = performance.now();
                frame(now);
                costs.push(performance.now() - began);
            });
            await new Promise((wake) => setTimeout(wake, 5000));
            return costs;
        }"""
    )
    cost = statistics.quantiles(costs, n=20)[-1]
    report.check("visualiser, 95th percentile", f"{cost:.1f} ms a frame", cost < 4, "under 4 ms")


def _check_all(report, name, values, limit, layout):
    median, worst = layout.format(statistics.median(values)), layout.format(max(values))
    figure = f"median {median}, worst {worst} of {len(values)}"
    report.check(name, figure, max(values) <= limit, layout.format(limit))


def _children_seconds():
    time.sleep(0.05)
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def main():
    from tests.fixtures.browser import INSECURE_HOST, chromium

    report = Report()
    report.note("load average", f"{psutil.getloadavg()[0]:.1f}")
    with open_site() as site:
        sizes(report)
        starting(report, site)
        with chromium() as browser:
            for host in ("127.0.0.1", INSECURE_HOST):
                with browser.new_page() as page:
                    latency(report, site, page, host)
                    if host != INSECURE_HOST:
                        drawing(report, page)
            speeds(report, site, browser.new_page())
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
