"""A purse's ranges in Uniswap's published bytecode, on a chain that is not the portal's own."""

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from apps.chain import addresses
from apps.chain.models import MANAGER, Transaction
from apps.chain.position_manager import PositionManager
from apps.chain.uniswap import Pair
from apps.golems import inbox
from apps.golems.mind import Config
from apps.golems.mind.protocol.letters import Reconfigure
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import DOLLAR, ETHER
from apps.golems.models import Mind
from apps.operations.personal_data import account_deletion
from apps.purses import owner_actions
from apps.purses.orders import ranges
from tests.purses.conftest import FUNDING, die, push
from tests.purses.helpers import OWNER, held_by, serve_out, state_of
from tests.purses.test_uniswap import mine_again
from tests.purses.venues import (
    NEITHER,
    allowances,
    ask_to_open,
    assert_books_hold,
    close_range,
    fill,
    lend,
    open_range,
    serve_until,
    sign_and_hold,
    tokens_of,
    usdc_with_dues,
)


def test_a_range_is_opened_and_closed_with_its_fees_told_apart(market, purse):
    intent = ask_to_open(purse)
    sign_and_hold(market, intent)
    assert allowances(purse) == [0, intent.payload["usdc"], 0, intent.payload["weth"]]
    mine_again(market)
    assert fill(purse, intent) == ""
    opened = purse.movements.get(reason="range").letter
    bounds = Bounds(opened.range.lower, opened.range.upper)
    assert bounds == pytest.approx((intent.payload["lower"], intent.payload["upper"]))
    put_in = -opened.weth / ETHER, -opened.usdc / DOLLAR
    assert put_in == pytest.approx([opened.range.liquidity * n for n in bounds.coins(market.price)])
    assert (opened.order, opened.range.range_id) == (intent.key, 1)
    assert_books_hold(market.node, purse)

    for price in (market.price * 1.2, market.price):
        push(market.node, market.pool, price)
    assert close_range(purse) == ""
    closed = purse.movements.filter(reason="range").last().letter
    # All its WETH was bought and sold again, and the pool kept 0.05% of what came in each time.
    assert closed.range.fee_weth == pytest.approx(-opened.weth * 0.0005, rel=1e-3)
    assert closed.range.fee_usdc == pytest.approx(worth(closed.range.fee_weth, market.price), 0.05)
    assert closed.usdc - closed.range.fee_usdc == pytest.approx(-opened.usdc, abs=1)
    assert (closed.range.liquidity, close_range(purse)) == (0, "My wallet holds no such range.")
    assert_books_hold(market.node, purse)


@pytest.mark.thorough
def test_no_range_is_opened_at_a_pushed_pool_but_one_is_closed_there_at_no_loss(market, purse):
    assert open_range(purse, dollars=120) == ""
    push(market.node, market.pool, market.price * 0.97)
    assert "over 1% from the feed" in open_range(purse, dollars=120, range_id=2)
    assert close_range(purse) == ""
    both = purse.movements.filter(reason="range")
    assert sum(each.usdc for each in both) > worth(-sum(each.weth for each in both), market.price)


@pytest.mark.thorough
def test_an_opening_that_is_run_in_front_of_reverts_and_costs_only_gas(market, purse):
    intent = ask_to_open(purse)
    sign_and_hold(market, intent)
    push(market.node, market.pool, market.price * 1.008, tip=3 * 10**9)
    mine_again(market)
    assert fill(purse, intent) == "The transaction was reverted."
    assert (usdc_with_dues(market), purse.ranges.exists()) == (FUNDING, False)
    assert_books_hold(market.node, purse)


def test_the_cage_is_asked_again_before_a_range_is_signed(market, purse):
    intent = ask_to_open(purse)
    serve_until(
        market, Transaction.objects.filter(wallet=purse.wallet, key__contains="allow").exists
    )
    inbox.post(purse.golem_id, Reconfigure(config=Config(safety={"max_position_bps": 700})))
    mine_again(market)
    assert "position limit" in fill(purse, intent)
    assert_books_hold(market.node, purse)


@pytest.mark.parametrize(
    "drift", [pytest.param(1.002, marks=pytest.mark.thorough), 1.02], ids=["mined anew", "reverts"]
)
def test_a_reorged_opening_is_booked_as_it_finally_came_out(market, purse, drift):
    assert open_range(purse) == ""
    first, act = purse.ranges.get(), Transaction.objects.get(key__contains=":open_range:")
    market.node.call("anvil_reorg", market.node.w3.eth.block_number - act.block_number + 1, [])
    push(market.node, market.pool, market.price * drift)
    serve_out(purse)
    last, told = purse.ranges.get(), purse.movements.filter(reason="range").last().letter
    if drift < 1.005:
        assert (last.is_held, told.range.liquidity) == (True, last.liquidity / 10**12)
        assert last.liquidity != first.liquidity
    else:
        assert (last.is_held, told.range.liquidity, usdc_with_dues(market)) == (False, 0, FUNDING)
    assert_books_hold(market.node, purse)


@pytest.mark.thorough
def test_opting_out_brings_both_back_with_no_heartbeat(market, purse):
    assert (open_range(purse), lend(purse, 1000)) == ("", "")
    owner_actions.choose_venues(purse, NEITHER)
    serve_out(purse)
    assert (purse.shares, purse.ranges.get().is_held) == (0, False)
    assert usdc_with_dues(market) == pytest.approx(FUNDING, abs=2)
    assert_books_hold(market.node, purse)


@pytest.mark.thorough
def test_its_owner_takes_a_range_as_it_is_and_the_golem_lives_on(market, purse, client):
    assert open_range(purse) == ""
    held = purse.ranges.get()
    client.force_login(purse.owner)
    assert f"${held.lower:,.2f} to ${held.upper:,.2f}" in client.get(purse.get_absolute_url()).text
    fields = {"token": held.manager, "token_id": held.token_id}
    for _ in range(2):
        client.post(reverse("purses:return-stray", args=[purse.pk]), fields)
    serve_out(purse)
    assert (tokens_of(OWNER, MANAGER), state_of(purse).alive) == (1, True)
    assert "To you: a range" in client.get(purse.get_absolute_url()).text
    assert_books_hold(market.node, purse)


def test_a_range_that_cannot_be_closed_goes_to_a_departed_owner_as_it_is(market, purse):
    assert (open_range(purse), lend(purse, 1000)) == ("", "")
    held = purse.ranges.get()
    # The pool can pay out no USDC, as if USDC had barred it.
    market.node.call("anvil_dealERC20", market.pool.address, purse.usdc_token, "0x0")
    assert "Uniswap will not close the range" in close_range(purse)
    assert not account_deletion.depart(purse.owner)
    die(purse)
    serve_out(purse)
    manager = PositionManager(addresses.of(MANAGER), purse.usdc_token, purse.weth_token)
    assert manager.holder_of(held.token_id) == OWNER
    assert manager.position(held.token_id).liquidity == held.liquidity
    assert held_by(market.node, OWNER).usdc > FUNDING - 220 * DOLLAR
    assert_books_hold(market.node, purse)
    account_deletion.sweep()
    assert not Mind.objects.exists()


@given(
    price=st.floats(500, 10_000),
    width=st.floats(0.001, 0.7),
    usdc=st.integers(DOLLAR, 10**12),
    weth=st.integers(10**15, 10**21),
)
def test_the_least_that_an_opening_accepts_is_met_at_its_price_and_bounds_both_coins(
    price, width, usdc, weth
):
    bounds = Bounds.around(price, width)
    ether, dollars = bounds.coins(price)
    size = min(weth / ETHER / ether, usdc / DOLLAR / dollars)
    least = ranges.least_put_in(bounds, price, Pair(usdc, weth))
    assert 0 < least.usdc <= size * dollars * DOLLAR
    assert 0 < least.weth <= size * ether * ETHER
