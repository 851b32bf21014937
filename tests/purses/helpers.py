import time
from itertools import count
from unittest.mock import patch

from eth_account import Account

from apps.accounts.models import LinkedWallet
from apps.bazaar.collectors.wallets import practice_wallet_of
from apps.chain import addresses, contracts, sync, wallets
from apps.chain import audit as chain_audit
from apps.chain.calls import Call
from apps.chain.models import USDC, WETH, Chain
from apps.golems import audit as golems_audit
from apps.golems import mind, outcomes
from apps.golems.mind.learning import playbook
from apps.golems.mind.perception import outlook
from apps.golems.mind.protocol.money import Assets
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.mind.trading import entering, execution, exiting
from apps.golems.models import Mind
from apps.purses import audit, owner_actions, processing
from apps.purses.models import Purse
from tests.fixtures.golems import person

OWNER, LANDLORD = (Account.from_key(bytes([n]) * 32).address for n in (7, 8))
_keys = count()


def owner(name="owner", address=OWNER):
    user = person(name)
    LinkedWallet.objects.create(user=user, address=address)
    return user


def open_purse(user, **config):
    """With a fixed key, since the life's seed comes from it."""
    practice_wallet_of(user)
    key = bytes([20 + Purse.objects.count()]) * 32
    with patch.object(
        owner_actions, "create_wallet", lambda *_, **its: wallets.keep_key(key, **its)
    ):
        return owner_actions.open_purse(
            owner=user, payout=OWNER, name="Ember", config=mind.Config(**config)
        )


def give(name, to, amount):
    """Of a practice token, without a word to the purse."""
    call = Call.of(addresses.of(name), "mint(address,uint256)", to, amount, purpose="")
    act = sync.send(f"gift:{next(_keys)}", Chain.current().operator, call)
    sync.wait_for(act, seconds=20)
    assert act.state == "mined"


def send_as(node, sender, call):
    """As someone outside the portal would."""
    node.call("anvil_impersonateAccount", sender)
    node.call("anvil_setBalance", sender, hex(10**18))
    sent = node.call("eth_sendTransaction", call.for_wallet(sender))
    assert node.w3.eth.wait_for_transaction_receipt(sent, poll_latency=0.01)["status"]


def serve(purse):
    processing.serve(purse.pk)
    purse.refresh_from_db()
    return purse.trouble


def serve_out(purse):
    """Until it has nothing left to do, as the sweeps would."""
    deadline = time.monotonic() + 60
    while True:
        is_done = processing.serve(purse.pk)
        purse.refresh_from_db()
        if is_done:
            return
        assert time.monotonic() < deadline, purse.trouble


def held_by(node, address):
    """Asked of the node directly."""
    abi = contracts.factory(USDC).abi
    usdc, weth = (
        node.w3.eth.contract(addresses.of(name), abi=abi).functions.balanceOf(address).call()
        for name in (USDC, WETH)
    )
    return Assets(usdc, weth, node.w3.eth.get_balance(address))


def state_of(purse):
    return outcomes.state_of(Mind.objects.get(golem_id=purse.golem_id))


def assert_agrees(node, purse):
    """The stored mind, the ledger, the purse's books and the chain."""
    purse.refresh_from_db()
    state = state_of(purse)
    assert mind.wallet_books(state).assets == purse.assets
    assert purse.assets == held_by(node, purse.wallet.address)
    assert [*audit.problems(), *golems_audit.problems(), *chain_audit.problems()] == []


def _prompt(purse, deed):
    state = state_of(purse)
    out = mind.Outcome(state.tick, state.seen_until, state.age)
    deed(state, out)
    execution.run(state, out)
    Mind.objects.filter(golem_id=purse.golem_id).update(**outcomes.mind_fields(state))
    outcomes.write(purse.golem_id, [out])
    return purse.golem.intents.filter(kind="swap").last()


def decide_to_buy(purse, dollars=200):
    """As on a signal. Returns the intent."""

    def buy(state, out):
        playbook.adopt_strategy(state, out, "trend")
        rule = state.desk.rules[-1]
        terms = entering._terms(state, rule, outlook.current(state))._replace(
            stake=dollars * DOLLAR
        )
        entering._stake(state, out, rule, entering._open(state, out, rule, terms))

    return _prompt(purse, buy)


def decide_to_sell(purse):
    return _prompt(
        purse, lambda state, out: exiting.close(state, out, state.desk.position, "I may")
    )
