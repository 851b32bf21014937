"""An unprompted life on USDC under a real `bardo up`, begun and ended on its pages."""

import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.bench.report import Report
from tests.fixtures.browser import chromium, watched_page
from tests.fixtures.member import Member
from tests.fixtures.portal import Portal, wait_until

# Dreams to mint, or an old age, would only make it longer.
SETTINGS = b"[oneirography]\nenable_features = []\n[mortality.stochastic]\nhayflick_days = 12\n"


def movements(portal):
    return dict(portal.rows("select reason, count(*) from purses_movement group by reason"))


def hatch_with_usdc(page, portal):
    cookies = Member(portal).session.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": portal.url} for n, v in cookies])
    page.goto(f"{portal.url}/hatch/")
    page.get_by_label("Name", exact=True).fill("Ember")
    page.get_by_label("Funding").fill("200")
    page.get_by_label("USDC, from").check()
    page.get_by_text("Other settings").click()
    upload = {"name": "golem.toml", "mimeType": "text/plain", "buffer": SETTINGS}
    page.get_by_label("Settings file").set_input_files(upload)
    page.get_by_role("button", name="Hatch it").click()
    page.get_by_role("button", name="of practice USDC").click()
    expect(page.locator("#means")).to_contain_text("$1,")
    page.get_by_role("button", name="Send it", exact=True).click()
    expect(page.get_by_role("link", name="Go to Ember")).to_be_visible()


def main():
    report, began = Report(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        portal = Portal(Path(folder) / "home")
        with (
            portal.up("--speed", "max"),
            chromium() as browser,
            watched_page(browser, reduced_motion="reduce") as page,
        ):
            for command in (("deploy",), ("purses", "on")):
                assert portal.run("chain", *command).returncode == 0
            hatch_with_usdc(page, portal)
            purse_url = page.url
            page.goto("about:blank")
            lived = "select 1 from golems_golem where died_at is not null"
            wait_until(lambda: time.sleep(1) or portal.rows(lived), 400)
            page.goto(purse_url)
            expect(page.get_by_text("its money has gone back to you")).to_be_visible()
            found, problems = movements(portal), portal.ask("audit", "--replay")["problems"]
            (left,) = portal.rows("select usdc, weth, ether from purses_purse")
            log = portal.log.read_text()

    report.note("a life", f"{time.monotonic() - began:.0f} s")
    report.check("movements", found, {"swap", "dues"} <= set(found), "swaps and dues")
    left = [int(amount) for amount in left]
    report.check("USDC, WETH and ether left", left, not any(left), "none")
    report.check("problems in the audit", problems, not problems, "none")
    report.check("tracebacks in the log", log.count("Traceback"), "Traceback" not in log, "none")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
