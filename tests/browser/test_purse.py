"""Opting in, funding from a browser's wallet, and withdrawing."""

from playwright.sync_api import expect

from apps.chain import usdc
from apps.golems.mind.protocol.terms import DOLLAR
from apps.purses.models import Purse
from tests.browser.funding import hatch_for_usdc
from tests.fixtures.axe import violations
from tests.fixtures.wallet import BrowserWallet
from tests.purses.helpers import serve_out


def test_a_golem_is_funded_from_a_linked_wallet_and_drawn_on(served, dev_chain, page):
    wallet = BrowserWallet(page)
    hatch_for_usdc(served, page, wallet, "Let it lend")
    assert violations(page) == []
    with page.expect_response(lambda response: "?sent=" in response.url):
        page.get_by_role("button", name="Send it with Testkey").click()
    purse = Purse.objects.get()
    serve_out(purse)

    page.goto(served.url(purse.get_absolute_url()))
    expect(page.get_by_label("Let it lend")).to_be_checked()
    expect(page.get_by_label("Let it set ranges")).not_to_be_checked()
    page.get_by_label("USDC to withdraw").fill("12.34")
    page.get_by_role("button", name="Withdraw", exact=True).click()
    expect(page.get_by_text("$12.34 is on its way to you.")).to_be_visible()
    serve_out(purse)
    expect(page.get_by_role("cell", name="−12.34")).to_be_visible()
    assert usdc.balance_of(wallet.account.address) == 950 * DOLLAR + 12_340_000
