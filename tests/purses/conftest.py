"""A funded Golem on live prices, and a plain anvil that stands for a public chain."""

import time
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.db import transaction
from django.test import override_settings
from django.utils import timezone

from apps.bazaar.golems import dealings
from apps.chain import addresses, practice_market, purse_switch, setup, sync, uniswap
from apps.chain.calls import Call
from apps.chain.models import FACTORY, MAKER, USDC, WETH, Chain
from apps.chain.rpc import access
from apps.common.errors import Refusal
from apps.golems.mind.protocol.terms import DOLLAR
from apps.market import history
from apps.market.models import WorldClock
from apps.market.sources import LIVE
from apps.purses import owner_actions
from apps.purses.models import Purse
from tests.fixtures.chain import start_plain_anvil
from tests.fixtures.golems import live_due_ticks
from tests.fixtures.world import fail_intents
from tests.golems.mind.lives import SPRING, real
from tests.purses.helpers import LANDLORD, assert_agrees, give, open_purse, owner, serve_out
from tests.purses.venues import BOTH

FUNDING = 2_000 * DOLLAR


def go_live():
    """Recorded prices, moved to end now."""
    now = int(time.time()) // 60 * 60
    shift = now - SPRING
    history.record(
        each._replace(opens_at=each.opens_at + shift, closes_at=each.closes_at + shift)
        for each in real(SPRING, 0)[-300:]
    )
    WorldClock.objects.create(id=1, now=now, market=LIVE, speed=1, paced_at=timezone.now())


def tick(purse):
    """One heartbeat, at an unchanged price."""
    while True:
        last = history.latest()
        flat = dict.fromkeys(("open", "high", "low"), last.close)
        history.record(
            [last._replace(opens_at=last.closes_at, closes_at=last.closes_at + 60, **flat)]
        )
        if live_due_ticks(purse.golem_id):
            return


def finish(market):
    serve_out(market.purse)
    tick(market.purse)
    assert_agrees(market.node, market.purse)


@pytest.fixture(scope="module")
def _testnet(tmp_path_factory):
    node = start_plain_anvil("--cache-path", str(tmp_path_factory.mktemp("anvil")))
    yield node
    node.kill()


@pytest.fixture(scope="module")
def _funded(_testnet, django_db_setup, django_db_blocker):
    node = _testnet
    with (
        django_db_blocker.unblock(),
        transaction.atomic(),
        override_settings(RPC_URL=node.url, GAS_CAP_ETH="5"),
        patch.object(sync, "POLL_SECONDS", sync.DEV_POLL_SECONDS),
        patch.object(sync, "LEAST_PAUSE_SECONDS", 0),
    ):
        go_live()
        with pytest.raises(Refusal, match="send it some"):
            setup.prepare_chain()
        node.call("anvil_setBalance", Chain.current().operator.address, hex(10**19))
        setup.prepare_chain()
        practice_market.deploy(practice=True)
        with access.ready():
            pool = uniswap.Pool.find()
        push(node, pool, history.latest().close)
        # From here on the portal takes them for other people's contracts, which it cannot move.
        theirs = {addresses.SETTINGS[name]: addresses.of(name) for name in (USDC, WETH, FACTORY)}
        with override_settings(DUES_ADDRESS=LANDLORD, **theirs):
            purse_switch.enable()
            purse = open_purse(owner(), funding=FUNDING / DOLLAR, mortality={"immortal": True})
            give(USDC, purse.wallet.address, FUNDING)
            serve_out(purse)
            tick(purse)
            yield node, pool, purse.pk
        transaction.set_rollback(True)


def push(node, pool, price, tip=10**8):
    """Trade the pool to `price`, behind the portal's back."""
    root = uniswap.root_price(price, pool.usdc, pool.weth)
    call = Call.of(addresses.of(MAKER), "moveTo(uint160)", root, purpose="")
    operator = Chain.current().operator.address
    node.call("anvil_impersonateAccount", operator)
    fields = call.for_wallet(operator) | {
        "gas": hex(500_000),
        "maxFeePerGas": hex(10**11),
        "maxPriorityFeePerGas": hex(tip),
    }
    sent = node.call("eth_sendTransaction", fields)
    if node.call("anvil_getAutomine"):
        assert node.w3.eth.wait_for_transaction_receipt(sent, poll_latency=0.01)["status"]


@pytest.fixture
def market(_funded, db):
    node, pool, purse_id = _funded
    snapshot = node.call("evm_snapshot")
    yield SimpleNamespace(
        node=node, pool=pool, purse=Purse.objects.get(pk=purse_id), price=history.latest().close
    )
    node.call("anvil_dropAllTransactions")
    node.call("evm_revert", snapshot)
    node.call("evm_setAutomine", True)
    node.call("anvil_setNextBlockBaseFeePerGas", hex(10**8))


@pytest.fixture(scope="module")
def _opted_in(_funded):
    for venue in addresses.VENUES:
        practice_market.deploy_venue(venue)
    purse = Purse.objects.get(pk=_funded[2])
    owner_actions.choose_venues(purse, BOTH)
    serve_out(purse)


@pytest.fixture
def purse(_opted_in, market):
    """It may lend and set ranges."""
    return market.purse


def die(purse):
    """Its Golem reads that it is let go, and passes its tokens on."""
    tick(purse)
    fail_intents(["mint"])
    dealings.sweep()
