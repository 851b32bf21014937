from apps.bazaar.collectors import wallet_linking
from apps.bazaar.golems import dealings, market_letters
from apps.bazaar.models import Estate
from apps.chain import sync
from apps.chain.models import Dispatch
from apps.golems.mind.protocol import intents
from apps.nfts import sales
from tests.bazaar.conftest import PRICE, ask, letters
from tests.fixtures.golems import begin_world, hatch, person, retire
from tests.fixtures.world import fail_intents, run_errands
from tests.purses.helpers import send_as

OUTSIDER = "0x" + "12" * 20


def buy(node, token):
    (call,) = sales.buy(sales.trader(OUTSIDER), sales.standing_of(token.pk), PRICE)
    send_as(node, OUTSIDER, call)
    sync.sync()
    market_letters.deliver()


def test_on_another_chain_it_never_bids_and_a_reorg_takes_income_back(public_chain):
    begin_world()
    golem = hatch()
    run_errands()
    token = golem.tokens.get()
    sold = ask(golem, intents.PutOnSale, token_id=token.pk, sale="price", wei=PRICE, seconds=0)
    assert (sold.kind, sold.gas_wei) == ("acted", 0)

    buy(public_chain, token)
    offer = {"route": "offer", "wei": PRICE, "most_value": 2 * PRICE, "own_work": True}
    assert (
        "ether on this chain is real" in ask(golem, intents.Bid, token_id=token.pk, **offer).reason
    )

    public_chain.call("anvil_reorg", 1, [])
    sync.sync()
    market_letters.deliver()
    market_letters.deliver()

    paid, taken_back = letters(golem, "income")
    assert taken_back == paid.model_copy(update={"undone": True})


def test_a_sale_behind_a_difficult_provider_counts_only_once_it_is_deep_enough(
    public_chain, proxy, settings, client
):
    proxy.preconfirms, proxy.most_blocks, proxy.l1_fee = "0x" + "0" * 64, 2, 10**12
    settings.CONFIRMATIONS = "2"
    begin_world()
    golem = hatch()
    run_errands()
    token = golem.tokens.get()
    ask(golem, intents.PutOnSale, token_id=token.pk, sale="price", wei=PRICE, seconds=0)
    buy(public_chain, token)
    assert letters(golem, "income") == []
    assert "The chain has yet to confirm it" in client.get(token.get_absolute_url()).text
    public_chain.call("evm_mine")
    sync.sync()
    market_letters.deliver()
    assert [each.wei for each in letters(golem, "income")] == [PRICE * 85 // 100]
    assert "yet to confirm" not in client.get(token.get_absolute_url()).text


def test_an_estate_outlasts_any_time_at_the_gas_cap(public_chain, settings):
    begin_world()
    golem = hatch(owner=person())
    wallet_linking.link(golem.owner, OUTSIDER)
    run_errands()
    settings.GAS_CAP_ETH = "0"
    retire(golem)
    fail_intents(["mint"])
    for _ in range(8):
        dealings.sweep()
        Estate.objects.update(due_at=0)
    assert Dispatch.objects.filter(state="failed").count() > 8
    settings.GAS_CAP_ETH = "1"
    for _ in range(10):
        dealings.sweep()
    standing = sales.standing_of(golem.tokens.minted().get().pk)
    assert (standing.holder, standing.royalty_receiver) == (OUTSIDER, OUTSIDER)
    assert Estate.objects.get().due_at is None
