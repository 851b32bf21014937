"""A browser wallet against `bardo up`: it opens an account, inherits a token, and deals."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.bench.report import Report
from tests.fixtures.browser import chromium, watched_page
from tests.fixtures.portal import Portal
from tests.fixtures.wallet import BrowserWallet


def deal(page, home, report):
    wallet, market = BrowserWallet(page), page.locator("#market")

    def click(role, name):
        page.get_by_role(role, name=name).first.click()

    def review(act, label, value):
        click("link", act)
        page.get_by_label(label).fill(value)
        click("button", "Review")

    with Portal(home).up("--speed", "600") as portal:
        page.goto(f"{portal.url}/accounts/login/")
        click("button", "Sign in with Testkey")
        expect(page.locator("form output")).to_contain_text("No account has that wallet")
        click("link", "Sign up")
        click("button", "Sign up with Testkey")
        expect(page.locator("#purses")).to_contain_text(wallet.account.address)

        click("link", "Hatch")
        page.get_by_label("Name", exact=True).fill("Ember")
        click("button", "Hatch it")
        page.get_by_role("link", name="Birth", exact=True).click()
        review("Make an offer", "Amount", "0.01")
        expect(page.locator(".bill")).to_contain_text("0.0103 ETH")
        wallet.declines = True
        click("button", "Offer 0.01 ETH with Testkey")
        expect(page.locator("form output")).to_have_text("You declined it in your wallet.")
        wallet.declines = False
        page.get_by_role("button", name="Offer 0.01 ETH with Testkey").dblclick()
        expect(market).to_contain_text("stands, from you")
        report.check("Sent by a double click", len(wallet.sent), len(wallet.sent) == 1, 1)

        page.goto(f"{portal.url}/golems/1/retire/")
        click("button", "Retire it")
        expect(page.get_by_role("heading", name="Last words")).to_be_visible()
        page.goto(f"{portal.url}/tokens/1/")
        review("Send it", "To the address", wallet.account.address)
        click("button", "Send it to")
        expect(page.locator("#provenance")).to_contain_text("You sent it to you")
        review("Sell", "Price, or least bid", "0.02")
        click("button", "List it at 0.02 ETH with Testkey")
        expect(market).to_contain_text("0.02 ETH")
        listing = len(wallet.sent) - 1
        report.check("Sent to list it", listing, listing == 2, "the approval and the price")

        audit = portal.ask("audit")
        report.check("Audit", audit["problems"], audit["ok"], "no problems")
        assert "Traceback" not in portal.log.read_text()


def main():
    report = Report()
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        watched_page(browser) as page,
    ):
        deal(page, Path(folder) / "home", report)
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
