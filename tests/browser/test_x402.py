"""The knowledge market over real HTTP: from a page, and from the manual's own client."""

import re
from pathlib import Path

from playwright.sync_api import expect

from apps.bazaar.collectors import wallet_linking
from apps.bazaar.collectors.wallets import address_of
from apps.chain import usdc
from apps.knowledge.models import Listing
from tests.fixtures.browser import SECOND_TAP_MS
from tests.fixtures.knowledge import PRICE, funded, member, stock_a_library, sweep
from tests.fixtures.wallet import BrowserWallet

MANUAL = Path(__file__).parents[2] / "docs" / "knowledge.md"


def test_an_entry_is_listed_then_bought_by_a_browser_wallet_and_by_a_stock_client(
    served, dev_chain, page, monkeypatch, capsys
):
    seller, buyer, wallet = stock_a_library(), member("buyer"), BrowserWallet(page)
    wallet_linking.link(buyer, funded(account=wallet.account).address)

    served.sign_in(page, seller)
    page.goto(served.url("library:index"))
    page.get_by_role("link", name="Sell it").first.click()
    page.get_by_label("Price in USDC").fill("0,25")
    page.get_by_role("button", name="List it").click()
    expect(page.get_by_text("It is for sale at $0.25.")).to_be_visible()
    listing = Listing.objects.get()
    secret = listing.entry.lesson.text

    served.sign_in(page, buyer)
    page.goto(served.url("knowledge:index"))
    page.get_by_role("link", name="An Insight about").click()
    wallet.declines = True
    page.get_by_role("button", name="Buy it with Testkey").click()
    expect(page.get_by_text("You declined it in your wallet.")).to_be_visible()
    assert secret not in page.content()
    wallet.declines = False
    page.get_by_role("button", name="Buy it with Testkey").click(delay=SECOND_TAP_MS)
    expect(page.get_by_text(secret)).to_be_visible()
    assert buyer.library.get().lesson.text == secret

    (example,) = re.findall("```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    monkeypatch.setenv("PORTAL", served.origin)
    monkeypatch.setenv("WALLET_KEY", funded().key.to_0x_hex())
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    exec(example, {})
    assert secret in capsys.readouterr().out

    sweep()
    assert usdc.balance_of(address_of(seller)) == 2 * PRICE
