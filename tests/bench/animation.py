"""What animation costs, in Chromium with no graphics card, on the heaviest Spectre there can be.

It is a Legendary Elder of tier V with every mark, whole, on a page as decayed as a page can get.
"""

import json
import os
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil

from tests.bench.report import Report

BUDGET_MS = 4
SECONDS = 8
LEAK_MINUTES = 60
DAY = 86_400
RUIN = {"economic": 0.05, "epistemic": 0.1, "stochastic": 0.05, "vitality": 0.06}
SCREENS = {
    "1280 px": (1280, 800, 1),
    "1280 px at 2x": (1280, 800, 2),
    "360 px at 3x": (360, 740, 3),
}

TIME_FRAMES = """(() => {
  const ask = requestAnimationFrame;
  self.frameCosts = [];
  self.requestAnimationFrame = (paint) => ask((now) => {
    const began = performance.now();
    paint(now);
    frameCosts.push(performance.now() - began);
  });
})()"""
# Every kind of news at once.
FLOOD = """(golem) => { window.flood = () => {
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  for (const event of [
    { type: "heartbeat.tick", tier: 2, move: -0.01 },
    { type: "trading.swap_executed", pnl: 1 },
    { type: "daimon.emotional_shift", emotion: "fear" },
    { type: "daimon.emotional_shift", emotion: "anger" },
    { type: "clade.knowledge_received", hue: 320 },
  ]) tell("bardo:event", { ...event, golem_id: golem });
  tell("bardo:spectre", { act: "unlock", rarity: "legendary" });
  tell("bardo:spectre", { act: "ceremony" });
}}"""
LIVE_MINUTES = """async (minutes) => {
  for (let second = 0; second < 60 * minutes; second++) {
    if (second % 10 === 0) flood();
    await turnFrames(1, 60);
    await new Promise((go) => setTimeout(go));
  }
}"""


def main() -> bool:
    report = Report()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    owner, living, dead = _world()

    from tests.fixtures.browser import chromium, watched_page
    from tests.fixtures.served import web_server

    with web_server() as served, chromium() as browser:

        @contextmanager
        def opened(route, golem, script, screen="1280 px"):
            width, height, scale = SCREENS[screen]
            size = {"width": width, "height": height}
            with watched_page(browser, viewport=size, device_scale_factor=scale) as page:
                served.sign_in(page, owner)
                page.add_init_script(**script)
                assert page.goto(served.url(route, golem.pk)).ok
                page.evaluate(FLOOD, golem.pk)
                page.wait_for_load_state("networkidle")
                page.wait_for_timeout(2000)
                yield page

        _frames(report, opened, living, dead)
        _hidden(report, opened, living)
        _flashes(report, opened, living)
        _leaks(report, opened, living)
    return report.passed


def _world():
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0, skip_checks=True)

    from apps.events.models import GolemEvent
    from apps.golems import looks
    from apps.golems.models import Golem
    from apps.golems.spectre.look import MARK_KINDS
    from tests.fixtures.animation import set_vitals
    from tests.fixtures.commons import live_together
    from tests.fixtures.golems import begin_world, hatch, person

    begin_world()
    owner = person(toasts="none")
    living = hatch("Ember", owner, mortality={"immortal": True})
    dead = hatch("Cinder", owner, mortality={"stochastic": {"hayflick_days": 1}})
    live_together(30)
    Golem.objects.update(rarity="legendary", reputation=5, mourning="seen")
    for golem in (living, dead):
        event = GolemEvent.objects.filter(golem_id=golem.pk).earliest("sequence")
        for number, kind in enumerate([*MARK_KINDS, *["scar"] * 3, *["adornment"] * 16]):
            looks.add_mark(event, kind, key=f"bench-{number}", reason="To weigh it down")
    set_vitals(living, **RUIN, phase="thriving", dreaming=False, age_seconds=20 * DAY)
    return owner, living, dead


def _metrics(session):
    return {
        each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]
    }


def _session(page):
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    return session


def _worker_seconds():
    seconds = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):
            for thread in process.threads():
                name = Path(f"/proc/{process.pid}/task/{thread.id}/comm").read_text()
                seconds += name.startswith("DedicatedWorker") * sum(thread[1:])
    return seconds


def _worker_heap(page, session):
    """Playwright has no session for a worker, so it is reached through the page's."""
    (worker,) = (
        each
        for each in session.send("Target.getTargets")["targetInfos"]
        if each["url"].endswith("painting/worker.js")
    )
    replies = {}

    def hear(event):
        reply = json.loads(event["message"])
        replies[reply.get("id")] = reply.get("result")

    session.on("Target.receivedMessageFromTarget", hear)
    link = session.send("Target.attachToTarget", {"targetId": worker["targetId"]})
    for number, method in enumerate(("HeapProfiler.collectGarbage", "Runtime.getHeapUsage"), 1):
        message = json.dumps({"id": number, "method": method})
        session.send("Target.sendMessageToTarget", link | {"message": message})
        while number not in replies:
            page.wait_for_timeout(50)
    session.send("Target.detachFromTarget", link)
    return replies[2]["usedSize"] + replies[2]["backingStorageSize"]


def _time(report, name, page, seconds=SECONDS):
    """All that the page's thread does is counted: script, style, layout, paint and refreshes."""
    (worker,) = page.workers
    worker.evaluate(TIME_FRAMES)
    session = _session(page)
    page.evaluate("frameCosts.length = 0")
    before, worker_before = _metrics(session)["TaskDuration"], _worker_seconds()
    page.wait_for_timeout(1000 * seconds)
    busy = _metrics(session)["TaskDuration"] - before
    costs = page.evaluate("frameCosts")
    painting, paintings = _worker_seconds() - worker_before, worker.evaluate("frameCosts.length")
    each = 1000 * busy / len(costs)
    figures = (
        f"{each:.2f} ms a frame, at {len(costs) / seconds:.0f} frames a second;"
        f" the worker {1000 * painting / paintings:.1f} ms, at {paintings / seconds:.0f}"
    )
    report.check(name, figures, each < BUDGET_MS, f"under {BUDGET_MS} ms")


def _frames(report, opened, living, dead):
    timed = {"script": TIME_FRAMES}
    for screen in SCREENS:
        with opened("mortality:index", living, timed, screen) as page:
            page.locator("bardo-corridor").scroll_into_view_if_needed()
            _time(report, f"Spectre, decay and Corridor, {screen}", page)
        with opened("hearth:index", living, timed, screen) as page:
            _time(report, f"Hearth's Spectre and decay, {screen}", page)
    with opened("hearth:index", living, timed) as page:
        page.evaluate("setInterval(flood, 1000)")
        _time(report, "The same at 1280 px, with every reaction once a second", page)
    with opened("spectre:index", living, timed) as page:
        page.get_by_role("button", name="Watch its birth").click()
        _time(report, "The birth", page)
    with opened("memorial:index", dead, timed) as page:
        page.get_by_role("button", name="Watch it again").click()
        _time(report, "The death", page, 29)


def _hidden(report, opened, living):
    with opened("mortality:index", living, {"script": TIME_FRAMES}) as page:
        # A driven browser never hides a tab, so the page is told that it is hidden, and must
        # stop of its own accord.
        page.evaluate("""() => {
          Object.defineProperty(document, "hidden", { value: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""")
        page.wait_for_timeout(3000)
        page.evaluate("frameCosts.length = 0")
        (worker,) = page.workers
        worker.evaluate(TIME_FRAMES)
        page.wait_for_timeout(5000)
        moving = worker.evaluate("frameCosts.length")
        moving += page.evaluate("""frameCosts.length + document.getAnimations().length
          + document.querySelector("bardo-corridor").shadowRoot.getAnimations().length""")
        report.check("Frames and animations in 5 s, hidden", moving, moving == 0, "none")


def _flashes(report, opened, living):
    from tests.fixtures.animation import PROBES

    for name, every in (("each frame", 1), ("5 times a second", 12), ("once a second", 60)):
        with opened("hearth:index", living, {"path": PROBES / "frames.js"}) as page:
            page.evaluate((PROBES / "flashes.js").read_text() + ";0")
            found = page.evaluate(f"countFlashes(30, (frame) => frame % {every} || flood())")
        figures = f"{found['most']}, of {found['all']} in 30 s"
        met = found["all"] > 0 and found["most"] <= 3
        report.check(f"Most flashes in a second, with all news {name}", figures, met, "3 at most")


def _leaks(report, opened, living):
    from tests.fixtures.animation import PROBES

    with opened("mortality:index", living, {"path": PROBES / "frames.js"}, "360 px at 3x") as page:
        session = _session(page)

        def held_after(minutes):
            page.evaluate(LIVE_MINUTES, minutes)
            for route in ("/", "/mortality/"):
                link = f".place-pages a[href$='{living.pk}{route}']"
                page.eval_on_selector(link, "link => link.click()")
                page.wait_for_timeout(1500)
            page.evaluate("turnFrames(2, 60)")
            page.wait_for_timeout(3000)
            for _ in range(2):
                session.send("HeapProfiler.collectGarbage")
            found = _metrics(session)
            heaps = found["JSHeapUsedSize"] + _worker_heap(page, session)
            return np.array([heaps / 1e6, found["Nodes"], found["JSEventListeners"]])

        first = held_after(LEAK_MINUTES / 12)
        heap, nodes, listeners = [held_after(LEAK_MINUTES / 6) for _ in range(6)][-1] - first
    figures = f"{heap:+.2f} MB of heap, {nodes:+.0f} nodes, {listeners:+.0f} listeners"
    met = heap < 1 and nodes < 50 and listeners < 5
    target = "under 1 MB, 50 nodes and 5 listeners"
    report.check(f"Growth in {LEAK_MINUTES} minutes of frames", figures, met, target)


if __name__ == "__main__":
    raise SystemExit(not main())
