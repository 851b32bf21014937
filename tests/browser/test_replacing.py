"""A wallet's "Speed up" and "Cancel", which change a transaction's hash while a page waits."""

from playwright.sync_api import expect

from apps.chain import usdc
from apps.golems.mind.protocol.terms import DOLLAR
from apps.purses.models import Purse
from tests.browser.funding import hatch_for_usdc
from tests.fixtures.browser import SECOND_TAP_MS
from tests.fixtures.wallet import BrowserWallet


class SlowWallet(BrowserWallet):
    def eth_sendtransaction(self, call):
        self.nodes[self.chain_id].provider.make_request("evm_setAutomine", [False])
        return super().eth_sendtransaction(call)


def test_a_page_follows_a_transaction_that_is_cancelled_or_sped_up(served, dev_chain, page):
    wallet = SlowWallet(page)
    hatch_for_usdc(served, page, wallet)

    def send_and(replace):
        page.get_by_role("button", name="Send it with Testkey").click(delay=SECOND_TAP_MS)
        expect(page.locator("form output")).to_contain_text("waiting for the chain")
        page.wait_for_function("() => askedFor.delete('eth_getTransactionByHash')")
        replace()
        dev_chain.call("anvil_mine", hex(3))
        dev_chain.call("evm_setAutomine", True)  # or the portal takes it for a new anvil

    send_and(wallet.cancel)
    expect(page.locator("form output")).to_contain_text("Your wallet cancelled or replaced it")
    with page.expect_response(lambda response: "?sent=" in response.url) as shown:
        send_and(wallet.speed_up)

    assert (len(set(wallet.sent)), shown.value.url[-66:]) == (4, wallet.sent[-1])
    assert usdc.balance_of(Purse.objects.get().wallet.address) == 50 * DOLLAR
