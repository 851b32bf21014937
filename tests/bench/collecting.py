"""The Bazaar's whole story in a browser, against `bardo up`. Nothing the Golem does is planted.

It is here, and not among the tests, because the Golem must first live for days.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.bench.report import Report
from tests.fixtures.browser import chromium, follow_menu, set_patience, watched_page
from tests.fixtures.portal import Portal

PATIENCE_MS = 180_000
PASSWORD = "a long enough phrase"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def click(page, role, name):
    page.get_by_role("main").get_by_role(role, name=name).first.click()


def enter(page, portal, door, name):
    set_patience(page, PATIENCE_MS)
    page.goto(f"{portal.url}/accounts/{door}/")
    page.get_by_label("Username").fill(name)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name=f"Sign out {name}")).to_be_visible()


def decide(owner, portal):
    """Without JavaScript."""
    owner.goto(f"{portal.url}/decisions/")
    expect(owner.locator("#menus .badge")).to_be_visible()
    doomed, spared = (
        owner.locator(".proposal figure a").nth(each).get_attribute("href") for each in (0, 1)
    )
    for path, answer in ((doomed, "Approve the burn"), (spared, "Reject, and keep it")):
        proposal = owner.locator(f'.proposal:has(a[href="{path}"])')
        proposal.get_by_role("button", name=answer).click()
        expect(owner.locator(".notices")).to_contain_text("will have your answer")
    return doomed, spared


def see_burn(visitor, portal, report, doomed, spared):
    visitor.goto(portal.url + doomed)
    market = visitor.locator("#market")
    expect(market).to_contain_text(re.compile("its owner agreed.*Transaction 0x", re.DOTALL))
    reason = market.locator(".voice").inner_text()
    report.check("Approved", reason, reason, "burned, with a reason")

    visitor.goto(portal.url + spared)
    standing = market.locator("h2").text_content()
    report.check("Rejected", standing, "Ember" in standing, "still the Golem's")
    play = visitor.get_by_role("main").get_by_role("button", name="Play", exact=True)
    expect(play).to_be_in_viewport(ratio=1)
    play.tap()
    expect(visitor.locator("[data-deck]")).to_have_attribute("data-state", "playing")
    visitor.get_by_role("button", name="Stop and close the player").click()


def buy_and_relist(collector, portal):
    collector.goto(f"{portal.url}/collection/")
    expect(collector.locator("#purses")).to_contain_text("1 ETH")
    collector.goto(f"{portal.url}/bazaar/?order=cheap")
    collector.locator(".placard h3 a").first.click()
    market = collector.locator("#market")
    market.get_by_role("link", name=re.compile("^(Buy|Bid)$")).click()
    expect(collector.locator(".deal")).to_be_visible()
    if collector.get_by_role("button", name="Review").count():  # its mood chose an auction
        click(collector, "button", "Review")
        click(collector, "button", "Bid ")
    else:
        click(collector, "button", "Buy it")
    click(collector, "link", re.compile("^Sell$"))
    collector.get_by_label("An auction that starts when someone bids").check()
    collector.get_by_label("Price, or least bid").fill("$0.12")
    collector.get_by_label("Hours that the auction runs").fill("4")
    click(collector, "button", "Review")
    click(collector, "button", "Auction it for 4 hours")


def see_the_golem_win(collector, report):
    expect(collector.locator("#market")).to_contain_text(re.compile(r"by Ember\.\s+Self-bid"))
    won = collector.locator("#provenance li", has_text="Ember won it at auction from you")
    told = " ".join(won.inner_text().split())
    report.check("Resale", told, "paid a royalty" in told, "the Golem wins, and a royalty is paid")
    follow_menu(collector, "Market", "My Collection")
    expect(collector.locator("#notices")).to_contain_text("Sold")
    expect(collector.locator("#payments")).to_contain_text("Proceeds")


def tell(portal, report):
    with (
        portal.up("--speed", "600"),
        chromium() as browser,
        watched_page(browser, java_script_enabled=False) as owner,
        watched_page(browser) as collector,
        watched_page(browser, **PHONE) as visitor,
    ):
        enter(owner, portal, "login", "owner")
        doomed, spared = decide(owner, portal)
        enter(collector, portal, "signup", "collector")
        buy_and_relist(collector, portal)
        see_the_golem_win(collector, report)
        see_burn(visitor, portal, report, doomed, spared)
        owner.goto(f"{portal.url}/golems/1/grimoire/?type=warning")
        expect(owner.get_by_role("main")).to_contain_text("My owner spared")
        audit = portal.ask("audit")
        report.check("Audit", audit["problems"], audit["ok"], "no problems")


def main():
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        portal = Portal(Path(folder) / "home")
        portal.home.mkdir()
        seeding = [sys.executable, "-m", "tests.bench.collecting_seed"]
        subprocess.run(seeding, env=portal.environment, check=True)
        tell(portal, report)
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
