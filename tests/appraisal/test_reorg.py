from apps.appraisal import news
from apps.chain import sync
from apps.golems.mind import intents
from apps.nfts import sales
from tests.appraisal.conftest import PRICE, ask, letters
from tests.fixtures.golems import begin_world, hatch
from tests.fixtures.world import run_errands

OUTSIDER = "0x" + "12" * 20


def test_on_another_chain_it_never_bids_and_a_reorg_takes_income_back(public_chain):
    begin_world()
    golem = hatch()
    run_errands()
    token = golem.tokens.get()
    sold = ask(golem, intents.PutOnSale, token_id=token.pk, sale="price", wei=PRICE, seconds=0)
    assert (sold.kind, sold.gas_wei) == ("acted", 0)

    (call,) = sales.buy(sales.trader(OUTSIDER), sales.standing_of(token.pk), PRICE)
    public_chain.call("anvil_impersonateAccount", OUTSIDER)
    public_chain.call("anvil_setBalance", OUTSIDER, hex(10**18))
    sent = public_chain.call("eth_sendTransaction", call.for_wallet(OUTSIDER))
    public_chain.w3.eth.wait_for_transaction_receipt(sent)
    sync.sync()
    news.deliver()
    offer = {"route": "offer", "wei": PRICE, "most_value": 2 * PRICE, "own_work": True}
    assert (
        "ether on this chain is real" in ask(golem, intents.Bid, token_id=token.pk, **offer).reason
    )

    public_chain.call("anvil_reorg", 1, [])
    sync.sync()
    news.deliver()
    news.deliver()

    paid, taken_back = letters(golem, "income")
    assert taken_back == paid.model_copy(update={"undone": True})
