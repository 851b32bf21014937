"""A browser wallet against `bardo up`: it opens an account, inherits a token, and deals."""

from playwright.sync_api import expect

from tests.fixtures.portal import Portal, wait_until
from tests.fixtures.wallet import BrowserWallet

PATIENCE_MS = 120_000


def test_a_browser_wallet_signs_up_offers_and_sells(page, tmp_path):
    page.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    wallet, market = BrowserWallet(page), page.locator("#market")

    def click(role, name):
        page.get_by_role(role, name=name).first.click()

    def review(deal, label, value):
        click("link", deal)
        page.get_by_label(label).fill(value)
        click("button", "Review")

    with Portal(tmp_path / "home").up("--speed", "600") as portal:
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
        assert len(wallet.sent) == 1

        page.goto(f"{portal.url}/golems/1/retire/")
        page.get_by_role("main").locator("form button").click()
        expect(page.get_by_role("heading", name="Last words")).to_be_visible()
        page.goto(f"{portal.url}/tokens/1/")
        review("Send it", "To the address", wallet.account.address)
        click("button", "Send it to")
        expect(page.locator("#provenance")).to_contain_text("You sent it to you")
        review("Sell", "Price, or least bid", "0.02")
        click("button", "List it at 0.02 ETH with Testkey")
        expect(market).to_contain_text("0.02 ETH")
        assert len(wallet.sent) == 3  # the approval, and then the price

        wait_until(lambda: portal.get("/healthz").ok)
        assert portal.ask("audit") == {"ok": True, "problems": []}
        assert "Traceback" not in portal.log.read_text()
