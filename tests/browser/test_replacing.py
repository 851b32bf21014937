"""A wallet's "Speed up" and "Cancel", which change a transaction's hash while a page waits."""

from playwright.sync_api import expect

from apps.bazaar.collectors import wallet_linking
from apps.chain import purse_switch, usdc
from apps.chain.sending import dispatcher
from apps.golems.mind.protocol.terms import DOLLAR
from apps.purses.models import Purse
from tests.fixtures.browser import SECOND_TAP_MS
from tests.fixtures.golems import begin_world, person
from tests.fixtures.wallet import BrowserWallet


class SlowWallet(BrowserWallet):
    def eth_sendtransaction(self, call):
        self.nodes[self.chain_id].provider.make_request("evm_setAutomine", [False])
        return super().eth_sendtransaction(call)


def test_a_page_follows_a_transaction_that_is_cancelled_or_sped_up(served, dev_chain, page):
    begin_world()
    purse_switch.enable()
    user, wallet = person(), SlowWallet(page)
    wallet_linking.link(user, wallet.account.address)
    served.sign_in(page, user)
    page.goto(served.url("hatch:index"))
    page.get_by_label("Name").fill("Ember")
    page.get_by_label(f"USDC, from {wallet.account.address[:6]}").check()
    page.get_by_role("button", name="Hatch it").click()
    page.get_by_role("button", name="of practice USDC").click()
    expect(page.get_by_text("is on its way to your wallet")).to_be_visible()
    dispatcher.sweep()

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
