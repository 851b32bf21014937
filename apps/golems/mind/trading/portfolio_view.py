"""Its portfolio and its forecast, as pages see them."""

from apps.golems.mind.learning import habits
from apps.golems.mind.perception.volatility import yearly
from apps.golems.mind.protocol.portfolio import ForecastRecord, Portfolio, Range
from apps.golems.mind.protocol.terms import VENUES
from apps.golems.mind.state import State
from apps.golems.mind.trading import range_closing, venues


def portfolio(state: State) -> Portfolio:
    purse, senses, opened = state.purse, state.senses, _open_range(state)
    yields, lost_in_ranges = senses.yields, state.portfolio.lost_in_ranges
    has_rate = yields.is_open("lending", state.seen_until)
    return Portfolio(
        lent=purse.balance("lent"),
        ether=senses.worth(purse.wei),
        in_ranges=purse.in_ranges(senses.price),
        held=senses.worth(min(state.portfolio.held_wei, purse.wei)),
        open_range=opened,
        open_venues=tuple(venue for venue in VENUES if venues.is_open(state, venue)),
        rate=yields.rate.rate if yields.rate and has_rate else None,
        pool_yield=yields.pool_yield if yields.is_open("pool", state.seen_until) else None,
        sources=state.performance.sources(purse, senses.price),
        pool_against_holding=(opened.against_holding if opened else 0) - lost_in_ranges,
        mistakes=mistakes(state),
        habits=habits.lines(state),
    )


def mistakes(state: State) -> int:
    opened = _open_range(state)
    closed = sum(state.portfolio.losses.values())
    return closed - (opened.against_holding if opened else 0)


def forecast_record(state: State) -> ForecastRecord:
    forecaster, scored = state.forecaster, state.forecaster.scored
    return ForecastRecord(
        forecast=yearly(forecaster.variance),
        usual=yearly(state.senses.variance.slow),
        scored=scored,
        score=forecaster.loss / scored if scored else None,
        fixed_rule_score=forecaster.fixed_loss / scored if scored else None,
    )


def _open_range(state: State) -> Range | None:
    held = state.portfolio.range
    if held is None or held.stage in ("buying", "opening"):
        return None
    return range_closing.marked(state, held)
