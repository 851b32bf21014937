from playwright.sync_api import expect

from apps.bazaar.collectors import wallet_linking
from apps.chain import purse_switch
from apps.chain.sending import dispatcher
from tests.fixtures.golems import begin_world, person


def hatch_for_usdc(served, page, wallet, *switches):
    """Leaves the page asking for the deposit, and practice USDC in the owner's linked wallet."""
    begin_world()
    purse_switch.enable()
    user = person()
    wallet_linking.link(user, wallet.account.address)
    served.sign_in(page, user)
    page.goto(served.url("hatch:index"))
    page.get_by_label("Name").fill("Ember")
    expect(page.get_by_label("Let it lend")).to_be_hidden()
    page.get_by_label(f"USDC, from {wallet.account.address[:6]}").check()
    for label in switches:
        page.get_by_label(label).check()
    page.get_by_role("button", name="Hatch it").click()
    page.get_by_role("button", name="of practice USDC").click()
    expect(page.get_by_text("is on its way to your wallet")).to_be_visible()
    dispatcher.sweep()
