"""Giving a purse orders as its Golem would, and doing to its venues what the world might."""

from itertools import count

from apps.chain import addresses, clock, contracts, sync
from apps.chain.calls import Call
from apps.chain.models import MANAGER, VAULT, WETH, Chain, Transaction
from apps.golems.mind.protocol.intents import CloseRange, Lend, OpenRange, Recall
from apps.golems.mind.protocol.letters import Venues
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import DOLLAR, ETHER
from apps.purses import audit, books
from tests.purses.helpers import LANDLORD, give, held_by, serve, serve_out

BOTH, NEITHER = Venues(vault=True, ranges=True), Venues(vault=False, ranges=False)
_keys = count()


def place(purse, kind, **terms):
    order = kind(key=f"order-{next(_keys)}", at=clock.now(), **terms)
    return purse.golem.intents.create(
        kind=order.kind, key=order.key, payload=order.model_dump(mode="json")
    )


def answer(intent):
    return intent.golem.inbox.get(data__key=intent.key).letter


def fill(purse, intent):
    """Returns why it failed, or nothing."""
    serve_out(purse)
    return getattr(answer(intent), "reason", "")


def lend(purse, dollars):
    return fill(purse, place(purse, Lend, amount=round(dollars * DOLLAR)))


def recall(purse, dollars=None):
    return fill(purse, place(purse, Recall, amount=dollars and dollars * DOLLAR))


def ask_to_open(purse, dollars=200, width=0.05, range_id=1):
    """With so much of each coin. The WETH is a gift, in place of a swap."""
    price = books.feed_price()
    wei = int(dollars / price * ETHER)
    give(WETH, purse.wallet.address, wei)
    terms = {"usdc": dollars * DOLLAR, "weth": wei, "price": price}
    bounds = Bounds.around(price, width)._asdict()
    return place(purse, OpenRange, range_id=range_id, **terms, **bounds)


def open_range(purse, **terms):
    return fill(purse, ask_to_open(purse, **terms))


def close_range(purse, range_id=1):
    return fill(purse, place(purse, CloseRange, range_id=range_id, price=books.feed_price()))


def serve_until(market, condition):
    """A block at a time. What was signed last is left waiting in the node's pool."""
    market.node.call("evm_setAutomine", False)
    for _ in range(20):
        serve(market.purse)
        if condition():
            return
        market.node.call("evm_mine")
    raise AssertionError(market.purse.trouble)


def sign_and_hold(market, intent):
    serve_until(market, Transaction.objects.filter(key__endswith=intent.key).exists)


def set_vault(signature, value):
    call = Call.of(addresses.of(VAULT), signature, value, purpose="")
    act = sync.send(f"vault:{next(_keys)}", Chain.current().operator, call)
    sync.wait_for(act, seconds=20)
    assert act.state == "mined"


def tokens_of(address, venue):
    """Shares, or NFTs."""
    return contracts.read_number(addresses.of(venue), "balanceOf(address)", address)


def usdc_with_dues(market):
    """What it would hold if it had paid the operator nothing for its gas."""
    return market.purse.usdc + held_by(market.node, LANDLORD).usdc


def allowances(purse):
    return [
        contracts.read_number(
            token, "allowance(address,address)", purse.wallet.address, addresses.of(venue)
        )
        for token in (purse.usdc_token, purse.weth_token)
        for venue in addresses.VENUES
    ]


def assert_books_hold(node, purse):
    """Against the chain, and its Golem's ledger once that has read every movement."""
    purse.refresh_from_db()
    holder = purse.wallet.address
    assert purse.assets == held_by(node, holder)
    assert purse.shares == tokens_of(holder, VAULT)
    assert purse.ranges.filter(is_held=True).count() == tokens_of(holder, MANAGER)
    assert allowances(purse) == [0] * 4
    assert list(audit.problems()) == []
