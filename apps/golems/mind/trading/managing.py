"""The portfolio's part of a tick, and its winding up at death."""

from apps.golems.mind.perception.senses import QUARTER
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import micro
from apps.golems.mind.state import State
from apps.golems.mind.trading import (
    execution,
    exiting,
    guarding,
    holding,
    lending,
    range_closing,
    range_opening,
    venues,
)
from apps.golems.mind.trading.venues import earnings

_ENDING = "my life was ending"
_LOW_CASH = micro(0.25)  # too little to wait for the quarter hour


def protect(state: State, out: Outcome, *, quarter: bool) -> None:
    """Every tick, before it thinks: leave whatever should be left."""
    guarding.guard_drawdown(state, out)
    # Its limits are slack and its records age slowly, so these need not be checked each minute.
    if quarter or out.letters_read:
        guarding.guard_limits(state, out)
        range_closing.leave_closed_pool(state, out)
    exiting.check_trades(state, out)
    # Every decision leaves a record. On a chain, an earlier one may still be waiting its turn.
    if out.records or state.purse.balance() < _LOW_CASH or not venues.side_of(state).simulated:
        execution.run(state, out)


def allocate(state: State, out: Outcome, *, pool_row: bool, quarter: bool, hour: bool) -> None:
    """After its signals have had first call on the purse. Each flag says what is new."""
    portfolio = state.portfolio
    if pool_row and state.age >= portfolio.next_look:
        portfolio.next_look = state.age + QUARTER
        range_closing.review(state, out)
        execution.run(state, out)
        range_opening.review(state, out)
        execution.run(state, out)
    if hour:
        earnings.post_interest(state, out)
        holding.review(state, out)
    if quarter:
        lending.review(state, out)
    execution.run(state, out)


def wind_up(state: State, out: Outcome) -> None:
    """Paper is turned into cash. What is on a chain is left for the portal to give the owner."""
    portfolio, simulated = state.portfolio, venues.side_of(state).simulated
    for rule in state.desk.rules:
        if traded := rule.holding:
            traded.buying, traded.heeding_id = 0, traded.heeding_id if traded.trade.shadow else None
            if simulated or traded.trade.shadow:
                exiting.close(state, out, rule, _ENDING)
            else:
                exiting.hand_over(state, out, rule)
    range_closing.close_all(state, out, _ENDING)
    holding.leave(state, out, _ENDING)
    earnings.post_interest(state, out)
    execution.run(state, out)
    if (held := portfolio.range) and held.stage in ("buying", "opening"):
        range_closing.abandon(state, held)
    elif held:
        range_closing.finish(state, out, held)
