"""The one way to every venue. An order is filled on paper, or it is sent to a chain."""

from apps.golems.mind.protocol.terms import Venue
from apps.golems.mind.state import State
from apps.golems.mind.trading.venues.on_chain import OnChain
from apps.golems.mind.trading.venues.paper import Paper
from apps.golems.mind.trading.venues.side import Side


def side_of(state: State) -> Side:
    return OnChain(state, state.custody) if state.custody else Paper(state)


def is_open(state: State, venue: Venue) -> bool:
    """Whether it may put money there: the venue has a fresh record, and its purse allows it."""
    return state.senses.yields.is_open(venue, state.seen_until) and side_of(state).allows(venue)
