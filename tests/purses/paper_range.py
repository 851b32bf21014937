"""One range, on paper and in Uniswap's bytecode, through the same swaps.

The swaps are made twice from one snapshot. The first time the pool lacks the range, as the pool
that a paper Golem reads does, and gives the mind its candles and rows. Then it holds it.
"""

import random
from math import exp
from typing import NamedTuple

from apps.chain import addresses, contracts, practice_market, token_logs, uniswap
from apps.chain.calls import Call
from apps.chain.models import MAKER, MANAGER, ROUTER, Chain
from apps.chain.position_manager import PositionManager, Ticks
from apps.chain.uniswap import Pair
from apps.golems import mind
from apps.golems.mind.protocol.intents import CloseRange, OpenRange
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import DOLLAR, ETHER
from apps.golems.mind.trading import execution, venues
from apps.golems.mind.trading.venues import earnings
from apps.market.candles import Candle
from apps.market.yields import PoolRow
from tests.golems.mind.lives import SPRING, Story, real

WIDTH = 0.02
NEVER = 2**40
ROUND_TRIP = 50_000 * DOLLAR


class Case(NamedTuple):
    share: float  # of the pool's other liquidity
    reach: float  # of the price's wandering, in widths of the range
    minutes: int
    row_every: int  # minutes
    round_trips: bool = False  # in each minute, someone buys a fixed amount and it is sold back
    seed: int = 1


class Result(NamedTuple):
    put_in: Pair
    holdings: Pair  # at the end, fees aside
    fees: Pair


def worst_gap(paper, chain):
    """Of any one coin, as a share of the chain's amount. One unit is rounding."""
    gaps = (max(0, abs(a - b) - 1) / max(b, 1) for a, b in zip(paper, chain, strict=True))
    return max(gaps)


def compare(node, pool, case):
    """The paper's result, the chain's, and how often the price crossed a bound."""
    start = pool.price()
    bounds, prices = Bounds.around(start, WIDTH), _path(start, case)
    size = case.share * practice_market.DEPTH / 10**12
    ether, dollars = bounds.coins(start)
    coins = Pair(int(size * dollars * DOLLAR), int(size * ether * ETHER))
    traders = Traders(node, pool)
    snapshot = node.call("evm_snapshot")
    paper = _on_paper(traders, bounds, coins, prices, case)
    node.call("evm_revert", snapshot)
    chain = _on_chain(traders, bounds, coins, prices, case)
    inside = [True, *map(bounds.holds, prices)]
    return paper, chain, sum(map(bool.__ne__, inside, inside[1:]))


class Traders:
    """Everyone but the portal, acting through the operator's account."""

    def __init__(self, node, pool):
        self.node, self.pool, self.account = node, pool, Chain.current().operator.address
        node.call("anvil_impersonateAccount", self.account)
        for token in (pool.usdc, pool.weth):
            self.send(Call.of(token, "mint(address,uint256)", self.account, 10**30, purpose=""))
            for spender in map(addresses.of, (ROUTER, MANAGER)):
                self.send(Call.of(token, "approve(address,uint256)", spender, 10**30, purpose=""))

    def send(self, call):
        sent = self.node.call(
            "eth_sendTransaction", call.for_wallet(self.account) | {"gas": hex(10**6)}
        )
        receipt = self.node.w3.eth.wait_for_transaction_receipt(sent, poll_latency=0.002)
        assert receipt["status"]
        return receipt

    def gain(self, receipt):
        tokens = self.pool.usdc, self.pool.weth
        return Pair(*(token_logs.flow(receipt, token, self.account) for token in tokens))

    def trade_for_a_minute(self, price, case):
        """Returns the ETH traded, and the highest price of a round trip."""
        pool, peak = self.pool, 0.0
        root = uniswap.root_price(price, pool.usdc, pool.weth)
        receipts = [self.send(Call.of(addresses.of(MAKER), "moveTo(uint160)", root, purpose=""))]
        if case.round_trips:
            terms = {"to": self.account, "least": 0, "deadline": NEVER}
            receipts.append(self.send(pool.swap(pool.usdc, ROUND_TRIP, **terms)))
            peak = pool.price()
            receipts.append(self.send(pool.swap(pool.weth, self.gain(receipts[-1]).weth, **terms)))
        wei = sum(abs(token_logs.flow(each, pool.weth, pool.address)) for each in receipts)
        return wei / ETHER, peak


def _path(start, case):
    """It swings to each side, with noise, and ends inside the range."""
    dice, swings = random.Random(case.seed), (1, -1, 1, -1)
    levels = (
        swings[4 * minute // case.minutes] * dice.uniform(0.2, 1) * case.reach
        for minute in range(case.minutes - 1)
    )
    return [start * exp(WIDTH * level) for level in (*levels, 0.4)]


def _row(pool, at):
    growth = [contracts.read_number(pool.address, f"feeGrowthGlobal{n}X128()") for n in (0, 1)]
    usdc, weth = growth if uniswap.is_first(pool.usdc, pool.weth) else growth[::-1]
    liquidity = contracts.read_number(pool.address, "liquidity()") / 10**12
    per_unit = 10**12 / 2**128
    return PoolRow(at, pool.price(), liquidity, weth * per_unit / ETHER, usdc * per_unit / DOLLAR)


def _on_paper(traders, bounds, coins, prices, case):
    state, pool = Story(real(SPRING, 0)[-300:]).state, traders.pool
    price, side = pool.price(), venues.side_of(state)

    def fill(order):
        out = mind.Outcome(state.tick, state.seen_until)
        execution.settle(state, out, order, receipt := side.send(out, order))
        return receipt.moved

    state.senses.take_row(_row(pool, state.seen_until))
    terms = {"key": "", "range_id": 1, "at": 0}
    opened = fill(OpenRange(price=price, **terms, **bounds._asdict(), **coins._asdict()))
    for minute, target in enumerate(prices, 1):
        volume, peak = traders.trade_for_a_minute(target, case)
        before, price, at = price, pool.price(), state.seen_until + 60
        low, high = min(before, price), max(before, price, peak)
        candle = Candle(at - 60, at, before, high, low, price, volume)
        earnings.take(state, candle, before, [] if minute % case.row_every else [_row(pool, at)])
        state.seen_until = at
    closed = fill(CloseRange(price=price, **terms))
    fees = Pair(closed.range.fee_usdc, closed.range.fee_weth)
    holdings = Pair(closed.usdc - fees.usdc, closed.weth - fees.weth)
    return Result(Pair(-opened.usdc, -opened.weth), holdings, fees)


def _on_chain(traders, bounds, coins, prices, case):
    pool = traders.pool
    manager = PositionManager(addresses.of(MANAGER), pool.usdc, pool.weth)
    terms = {"least": Pair(0, 0), "to": traders.account, "deadline": NEVER}
    opened = traders.send(manager.mint(pool.fee, Ticks.nearest(pool, *bounds), coins, **terms))
    for price in prices:
        traders.trade_for_a_minute(price, case)
    closed = traders.send(manager.close(manager.opened_in(opened, traders.account), **terms))
    holdings, (usdc, weth) = manager.principal_in(closed), traders.gain(closed)
    put_in = Pair(*(-amount for amount in traders.gain(opened)))
    return Result(put_in, holdings, Pair(usdc - holdings.usdc, weth - holdings.weth))
