"""On a fresh home with its Residents, an operator sees five things happen, using only the page."""

import re
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.bench.collecting import PASSWORD, click, enter
from tests.bench.report import Report
from tests.fixtures.browser import chromium, set_patience, watched_page
from tests.fixtures.portal import Portal

WITHIN_MINUTES = 20
# It thinks more than it can afford, so that it comes to regret and to die within days.
SETTINGS = b"""
[heartbeat]
base_deliberation_threshold = 0.1
base_interval_seconds = 30
[safety]
max_daily_spend_usd = 20
"""
MOST_HATCHED = 3


def hatch(page, portal, name):
    page.goto(f"{portal.url}/hatch/")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Funding").fill("25")
    page.get_by_label("Let it bid").check()
    page.get_by_label("Let it ask to burn").check()
    page.get_by_text("Other settings").click()
    upload = {"name": "golem.toml", "mimeType": "text/plain", "buffer": SETTINGS}
    page.get_by_label("Settings file").set_input_files(upload)
    click(page, "button", "Hatch it")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def skip_to(page, portal, goal):
    """What the desk says on arrival, having gone on to the page that shows it."""
    page.goto(f"{portal.url}/operator/")
    page.get_by_label("Whose").select_option("")
    with page.expect_response(re.compile("/operator/skip/$")):
        page.get_by_role("main").get_by_role("button", name=goal, exact=True).click()
    page.reload()
    expect(page.get_by_role("button", name="Stop here")).to_have_count(0)
    told = " ".join(page.locator("#skip").inner_text().split())
    assert "Go and see" in told, page.get_by_role("main").inner_text()
    click(page, "link", "Go and see")
    expect(page.locator("#skip")).to_have_count(0)
    return told.removesuffix(" Go and see")


def witness(page, portal, saw):
    enter(page, portal, "login", "operator")
    set_patience(page, 60_000 * WITHIN_MINUTES)
    # Regret is the Golem's own affair, and not every one feels it before it dies.
    for number in range(MOST_HATCHED):
        hatch(page, portal, f"Ember {number + 1}")
    page.wait_for_url(re.compile(r"/golems/\d+/$"))
    saw("the prologue's end", "born")

    saw("a dream", skip_to(page, portal, "Dream"))
    expect(page.get_by_role("main")).to_contain_text(re.compile("dream", re.IGNORECASE))
    saw("a rating", skip_to(page, portal, "Rating"))
    saw("a self-bid", skip_to(page, portal, "Bid on its own work"))
    expect(page.get_by_role("main")).to_contain_text("Self-bid")
    told = skip_to(page, portal, "Burn proposal")
    click(page, "button", "Approve the burn")
    expect(page.locator("#past")).to_contain_text("See what was burned")
    saw("a burn decision", told)
    saw("a death", skip_to(page, portal, "Death"))


def main():
    report, began = Report(), time.monotonic()

    def saw(what, told):
        minutes = (time.monotonic() - began) / 60
        report.check(what, f"after {minutes:.1f} min: {told}", minutes <= WITHIN_MINUTES, "20 min")

    with tempfile.TemporaryDirectory() as folder:
        portal = Portal(Path(folder) / "home", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        with portal.up("--residents", "20"), chromium() as browser, watched_page(browser) as page:
            made = portal.run("createsuperuser", "--noinput", "--username=operator", "--email=")
            assert made.returncode == 0, made.stderr
            witness(page, portal, saw)
            audit = portal.ask("audit")
        report.check("audit", audit["problems"], audit["ok"], "no problems")
        faults = portal.log.read_text().count("Traceback")
        report.check("faults in the log", faults, not faults, "none")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
