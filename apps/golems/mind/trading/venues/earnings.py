"""Interest and fees on paper. Each is paid only for time that lies between two recorded rows."""

from collections.abc import Sequence
from math import log

from apps.golems.mind.perception.yields import Turnover
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import YEAR
from apps.golems.mind.state import State
from apps.golems.mind.trading import venues
from apps.golems.mind.trading.liquidity import Liquidity
from apps.market.candles import Candle
from apps.market.yields import PoolRow, RateRow, YieldRow


def take(state: State, candle: Candle, before: float, rows: Sequence[YieldRow]) -> None:
    """The senses have just taken `candle`, from the price `before`. `rows` came during it."""
    senses, portfolio = state.senses, state.portfolio
    portfolio.lending.dollar_seconds += state.purse.balance("lent") * senses.candle_seconds
    if senses.yields.pool:
        has_volume = senses.volume.slow > 0
        activity = candle.volume if has_volume else log(candle.close / before) ** 2
        senses.yields.turnover.take_whole(before, candle.close, activity)
        for liquidity in _staked(state) if state.purse.ranges else ():
            liquidity.take_candle(before, candle, activity)
        for held in portfolio.shadow_ranges:
            if paper := held.paper:
                paper.take_candle(before, candle, activity)
                ether = paper.amount * paper.bounds.coins(before)[0]
                held.eth_move += ether * (candle.close - before)
    # Of several, the last will do: fee growth is a running total.
    for row in {type(row): row for row in rows}.values() if rows else ():
        if isinstance(row, PoolRow):
            _pay_fees(state, row)
        else:
            _pay_interest(state, row)
        senses.take_row(row)


def post_interest(state: State, out: Outcome) -> None:
    lending, purse = state.portfolio.lending, state.purse
    if amount := int(lending.interest):
        lending.interest -= amount
        lent = purse.balance("lent")
        purse.move(out, "interest", "lent" if lent else "purse", max(amount, -lent), "Interest")
        state.song.hear("daimon.somatic_marker", valence=0.1 if amount > 0 else -0.1)


def _staked(state: State) -> list[Liquidity]:
    """On a chain, a staked range is paid by the pool itself."""
    return list(state.purse.ranges.values()) if venues.side_of(state).simulated else []


def _pay_fees(state: State, row: PoolRow) -> None:
    yields = state.senses.yields
    if last := yields.pool:
        on_record = yields.is_open("pool", row.at)
        shadows = [held.paper for held in state.portfolio.shadow_ranges if held.paper]
        for liquidity in shadows + _staked(state):
            liquidity.take_fees(last, row, yields.turnover if on_record else Turnover())


def _pay_interest(state: State, row: RateRow) -> None:
    yields, lending = state.senses.yields, state.portfolio.lending
    if yields.rate and yields.is_open("lending", row.at) and venues.side_of(state).simulated:
        lending.interest += lending.dollar_seconds * yields.rate.rate / YEAR
    lending.dollar_seconds = 0
