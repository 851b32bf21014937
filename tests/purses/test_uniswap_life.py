"""A whole life on the portal's own dev chain, which deploys Uniswap's published contracts."""

from uuid import uuid4

from apps.bazaar.golems import dealings, market_letters
from apps.chain import purse_switch
from apps.chain.models import USDC, Chain, Transaction
from apps.chain.wallets import create_wallet
from apps.golems import replay, stored_records
from apps.golems.intents import settle
from apps.golems.mind.protocol import intents
from apps.golems.mind.protocol.letters import MintFailed
from apps.golems.mind.protocol.money import LIVING_COSTS, Assets
from apps.golems.mind.protocol.records import Trade
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Intent
from apps.nfts import sales
from apps.nfts.models import Token
from apps.purses import owner_actions
from tests.bazaar.conftest import PRICE, ask, do
from tests.fixtures.chain import dev_chain  # noqa: F401
from tests.fixtures.golems import begin_world, live_for, retire
from tests.fixtures.world import run_errands
from tests.purses.helpers import (
    OWNER,
    assert_agrees,
    give,
    held_by,
    open_purse,
    owner,
    serve_out,
    state_of,
)


def spare_the_mints():
    for intent in Intent.objects.filter(kind="mint", status="pending"):
        settle(intent, MintFailed(key=intent.key, reason="rendering would take long"))


def live_until(purse, condition):
    for _ in range(120):
        live_for(1)
        spare_the_mints()
        if Intent.objects.filter(kind="swap", status="pending").exists():
            serve_out(purse)
        elif condition(state_of(purse)):
            return
    raise AssertionError("it never came")


def test_from_funding_through_swaps_and_a_sale_to_death_and_refund(dev_chain):  # noqa: F811
    begin_world()
    purse_switch.enable()
    purse = open_purse(
        owner(),
        funding=500,
        strategy={"shadow_trades": 1},
        mortality={"immortal": True},
        sonification={"nft_audio_preview": False},
        oneirography={"enable_features": []},
    )
    give(USDC, purse.wallet.address, 499 * DOLLAR)
    serve_out(purse)
    assert purse.golem is None
    give(USDC, purse.wallet.address, 2 * DOLLAR)
    serve_out(purse)
    golem = purse.golem
    assert (golem.wallet, golem.vitals.on_chain) == (purse.wallet, True)

    run_errands()
    token, sale = Token.objects.minted().get(), {"sale": "price", "wei": PRICE, "seconds": 3600}
    assert ask(golem, intents.PutOnSale, token_id=token.pk, **sale).kind == "acted"
    do(create_wallet(), sales.buy, token, PRICE)
    market_letters.deliver()

    live_until(purse, lambda state: state.count("trades"))
    trade = stored_records.newest(golem.pk, Trade, shadow=False)[-1]
    bought, sold = purse.movements.filter(reason="swap")[:2]
    assert (trade.wei, sold.weth) == (bought.weth, -bought.weth)
    assert trade.pnl == bought.usdc + sold.usdc - trade.gas
    assert trade.fees > 0 < trade.gas
    assert purse.movements.get(reason="sale").ether == PRICE * 85 // 100

    give(USDC, purse.wallet.address, 1_234_567)
    eth = dev_chain.w3.eth
    gift = {"from": eth.accounts[0], "to": purse.wallet.address, "value": 10**15 + 1}
    eth.wait_for_transaction_receipt(eth.send_transaction(gift), poll_latency=0.01)
    owner_actions.withdraw(purse, amount=20 * DOLLAR, ticket=uuid4())
    serve_out(purse)
    assert held_by(dev_chain, OWNER) == (20 * DOLLAR, 0, 0)
    live_until(purse, lambda state: state.desk.position)
    assert_agrees(dev_chain, purse)

    dev_chain.restart()
    position = state_of(purse).purse.wei
    retire(golem)
    spare_the_mints()
    dealings.sweep()
    serve_out(purse)

    assert purse.emptied_at
    assert_agrees(dev_chain, purse)
    assert purse.assets == Assets(0, 0, 0)
    books, moved = state_of(purse), list(purse.movements.all())
    assert [books.purse.balance(name) for name in ("purse", "reserve", "position", "ether")] == [
        0
    ] * 4
    dues = held_by(dev_chain, Chain.current().operator.address).usdc
    assert dues == books.purse.total(LIVING_COSTS) + books.custody.gas_bought > 0
    traded = sum(each.usdc for each in moved if each.reason == "swap")
    top_ups = sum(each.ether for each in moved if each.reason == "top_up")
    gas = sum(
        Transaction.objects.filter(wallet=purse.wallet).values_list("gas_cost_wei", flat=True)
    )
    assert held_by(dev_chain, OWNER) == Assets(
        501 * DOLLAR + 1_234_567 + traded - dues,
        position,
        PRICE * 85 // 100 + 10**15 + 1 + top_ups - gas,
    )
    stored, lived_again = replay.digests(golem.pk)
    assert stored == lived_again
