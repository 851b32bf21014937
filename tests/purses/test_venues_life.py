"""A life that lends and sets a range of its own accord, on the portal's dev chain."""

from contextlib import ExitStack, contextmanager, suppress
from unittest.mock import patch

import pytest

from apps.bazaar.golems import dealings
from apps.chain import addresses, purse_switch, sync, uniswap
from apps.chain.models import MANAGER, USDC, VAULT, ZERO_ADDRESS, Chain
from apps.chain.sending import outbox
from apps.golems import replay
from apps.golems.mind.protocol.intents import ORDER_KINDS
from apps.golems.mind.protocol.money import LIVING_COSTS
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import Intent
from apps.purses import books, owner_actions, processing
from apps.purses.models import Purse
from apps.purses.orders import filling
from tests.fixtures.chain import dev_chain  # noqa: F401
from tests.fixtures.golems import begin_world, live_for, retire
from tests.purses import chain_logs
from tests.purses.helpers import OWNER, assert_agrees, give, open_purse, owner, serve_out, state_of
from tests.purses.test_uniswap_life import spare_the_mints
from tests.purses.venues import BOTH, set_vault

FUNDING = 5_000 * DOLLAR


class Killed(BaseException):
    pass


@contextmanager
def killed_before_each(*steps):
    """Every other call of each does not happen, and ends the worker."""

    def every_other(step):
        def call(*arguments, **options):
            call.is_fatal = not call.is_fatal
            if call.is_fatal:
                raise Killed
            return step(*arguments, **options)

        call.is_fatal = False
        return call

    with ExitStack() as stack:
        for module, name in steps:
            stack.enter_context(patch.object(module, name, every_other(getattr(module, name))))
        yield


def serve_through_kills(purse):
    with killed_before_each((outbox, "broadcast"), (books, "enter"), (filling, "settle")):
        for _ in range(100):
            sync.sync()  # as the chain's own sweep would
            with suppress(Killed):
                if processing.serve(purse.pk):
                    return purse.refresh_from_db()
    raise AssertionError(Purse.objects.get().trouble)


@pytest.mark.parametrize(
    ("lent_out", "serve"),
    [
        (300 * DOLLAR, serve_through_kills),
        pytest.param(0, serve_out, marks=pytest.mark.thorough),
    ],
    ids=["lent out and killed", "undisturbed"],
)
def test_a_life_with_a_vault_and_a_range_is_refunded_to_the_unit(dev_chain, lent_out, serve):  # noqa: F811
    begin_world()
    purse_switch.enable()
    purse = open_purse(
        owner(),
        funding=FUNDING / DOLLAR,
        strategy={"name": "liquidity", "shadow_trades": 1, "explore": False},
        mortality={"immortal": True},
        oneirography={"enable_features": []},
    )
    give(USDC, purse.wallet.address, FUNDING)
    serve_out(purse)
    assert not addresses.find(VAULT)
    owner_actions.choose_venues(purse, BOTH)
    serve_out(purse)

    for _ in range(96):
        live_for(1)
        spare_the_mints()
        if Intent.objects.filter(kind__in=ORDER_KINDS, status="pending").exists():
            serve(purse)
        elif purse.shares and purse.ranges.filter(is_held=True).exists():
            break
    else:
        raise AssertionError(list(purse.golem.intents.values_list("kind", "status")))
    assert_agrees(dev_chain, purse)
    live_for(2)
    set_vault("setLentOut(uint256)", lent_out)
    dev_chain.restart()
    retire(purse.golem)
    spare_the_mints()
    dealings.sweep()
    serve(purse)

    assert purse.emptied_at
    assert_agrees(dev_chain, purse)
    flows, ledger = chain_logs.flows(dev_chain.w3, purse.wallet.address), state_of(purse)
    assert (chain_logs.left_over(flows), purse.ether) == ({}, 0)
    usdc, vault, pool = addresses.of(USDC), addresses.of(VAULT), uniswap.Pool.find().address
    dues = ledger.purse.total(LIVING_COSTS) + ledger.custody.gas_bought
    assert flows[usdc, Chain.current().operator.address] == -dues
    assert -flows[usdc, OWNER] == FUNDING + flows[usdc, vault] + flows[usdc, pool] - dues
    assert flows[usdc, vault] + lent_out == pytest.approx(-ledger.purse.balance("interest"), abs=2)
    assert ledger.purse.balance("interest") < 0 > ledger.purse.balance("pool_fees")
    assert (flows[vault, OWNER] < 0) == bool(lent_out)
    assert flows[addresses.of(MANAGER), ZERO_ADDRESS] == 0 < purse.ranges.count()
    held = ("purse", "reserve", "position", "lent", "ranges", "ether")
    assert [ledger.purse.balance(name) for name in held] == [0] * len(held)
    stored, lived_again = replay.digests(purse.golem_id)
    assert stored == lived_again
