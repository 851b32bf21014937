"""Against a real `bardo up`: what a trial costs, how calm the Hearth is, how soon mail comes."""

import os
import sys
import time
from statistics import quantiles

import django
import requests

from tests.bench.report import Report

TRIAL_DAYS = 30
WATCH_SECONDS = 40
COUNT_CHANGES = """() => {
  window.seen = { headline: 0, happenings: 0, thread: 0, toasts: 0, flashes: 0, most: 0 };
  const parts = { headline: "#headline", happenings: "#happenings", thread: ".pulse" };
  const last = {};
  document.addEventListener("bardo:page", () => {
    for (const [name, selector] of Object.entries(parts)) {
      const text = document.querySelector(selector)?.textContent;
      if (name in last && text !== last[name]) seen[name]++;
      last[name] = text;
    }
  });
  const shelf = document.getElementById("toasts");
  new MutationObserver((changes) => {
    for (const change of changes) seen.toasts += change.addedNodes.length;
    seen.most = Math.max(seen.most, shelf.childElementCount);
  }).observe(shelf, { childList: true });
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, options) {
    seen.flashes += this.id === "nav";
    return animate.call(this, frames, options);
  };
}"""
# The least seconds between two of each, that the page promises.
CALM = {"headline": 8, "happenings": 4, "thread": 5, "toasts": 4, "flashes": 2}


def watch_world(page, url, until):
    """The Hearth's 95th percentile in ms, world seconds a second, and the seconds that it took."""
    from apps.market import clock

    began, world_began, times = time.monotonic(), clock.now(), []
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    while not until(time.monotonic() - began):
        asked = time.monotonic()
        assert "Listen live" in requests.get(url, cookies=cookies, timeout=60).text
        times.append(1000 * (time.monotonic() - asked))
        time.sleep(0.25)
    seconds = time.monotonic() - began
    return quantiles(times, n=20)[-1], (clock.now() - world_began) / seconds, seconds


def measure_trials(report, page, url, golem):
    from apps.golems.mind import Config
    from apps.trials import past_prices, running

    page.request.get(url)
    idle, idle_pace, _ = watch_world(page, url, lambda seconds: seconds > 15)
    lasting = Config(funding=500, mortality={"immortal": True})
    running.start(golem.owner, lasting, past_prices.stretches()[0].starts_at, TRIAL_DAYS)
    unfinished = golem.owner.trials.filter(status="running").exists
    busy, pace, seconds = watch_world(page, url, lambda _: not unfinished())

    assert golem.owner.trials.get().vitals.age_seconds > (TRIAL_DAYS - 1) * 86_400
    report.note(f"a trial of {TRIAL_DAYS} days", f"{seconds:.0f} s")
    report.note("Hearth p95 and the world's speed, idle", f"{idle:.0f} ms, {idle_pace:.0f}")
    report.check("Hearth p95 during the trial", f"{busy:.0f} ms", busy < 100, "100 ms")
    report.check("the world's speed during the trial", f"{pace:.0f}", pace > 54, "60, within 10%")


def measure_calm(report, page, url):
    from apps.market import clock
    from apps.market.models import WorldClock

    WorldClock.objects.update(speed=None)
    page.goto(url)
    page.evaluate(COUNT_CHANGES)
    began = clock.now()
    page.wait_for_timeout(1000 * WATCH_SECONDS)
    seen = page.evaluate("seen")

    report.note(f"world days in {WATCH_SECONDS} s", f"{(clock.now() - began) / 86_400:.1f}")
    for name, rest in CALM.items():
        most = WATCH_SECONDS // rest + 1
        report.check(f"  {name}", seen[name], 0 < seen[name] <= most, f"1 to {most}")
    report.check("  toasts at once", seen["most"], seen["most"] <= 3, "3")


def measure_mail(report, page, served, golem, mailbox):
    from apps.golems import inbox
    from apps.golems.mind.protocol.letters import Retire
    from tests.fixtures.mail import link_in

    def next_email():
        for _ in range(600):
            if arrived := mailbox.empty():
                return arrived[0]
            time.sleep(0.1)
        raise AssertionError("no email came")

    page.goto(served.url("news:add", "email"))
    page.get_by_label("Address").fill("keeper@example.org")
    page.get_by_label("A decision waits").uncheck()
    page.get_by_role("button", name="Send me a link").click()
    page.goto(link_in(next_email(), "confirm"))
    page.get_by_role("button", name="Confirm").click()
    page.get_by_role("heading", name="Confirmed").wait_for()
    began = time.monotonic()
    inbox.post(golem.pk, Retire())
    assert next_email()["Subject"] == f"{golem} has died"
    report.note("from a death to its email", f"{time.monotonic() - began:.0f} s")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings
    from django.core.management import call_command

    from apps.golems.models import Golem
    from tests.fixtures.browser import chromium, watched_page
    from tests.fixtures.golems import begin_world, hatch, live_for, person
    from tests.fixtures.mail import SENDER, mail_server
    from tests.fixtures.portal import Portal, wait_until
    from tests.fixtures.served import Served

    call_command("migrate", verbosity=0)
    begin_world()
    live_for(24 * TRIAL_DAYS)
    # With no dreams to mint, nothing slows the world at full speed.
    unhindered = {"mortality": {"immortal": True}, "oneirography": {"enable_features": []}}
    golem, report = hatch(owner=person(), funding=500, **unhindered), Report()
    with (
        mail_server() as (mailbox, smtp_url),
        Portal(settings.HOME.root, BARDO_SMTP_URL=smtp_url, BARDO_MAIL_FROM=SENDER).up() as portal,
    ):
        wait_until(lambda: Golem.objects.get().vitals.tick > 0)
        with chromium() as browser, watched_page(browser) as page:
            served = Served(portal.port)
            served.sign_in(page, golem.owner)
            measure_trials(report, page, served.url("hearth:index", golem.pk), golem)
            measure_calm(report, page, served.url("hearth:index", golem.pk))
            measure_mail(report, page, served, golem, mailbox)
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
