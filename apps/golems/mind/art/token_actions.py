"""Acting on a token: the cage's check, the capability, and the gas."""

from apps.golems.mind.art.art_state import LEAST_GAS_ALLOWANCE, Awaited, Piece
from apps.golems.mind.protocol.events.art import BidPlaced, Listed
from apps.golems.mind.protocol.intents import Burn, Dealing
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Decision
from apps.golems.mind.protocol.terms import ETHER, micro
from apps.golems.mind.state import State
from apps.golems.mind.trading.cage import Action

FLOOR = micro(0.10)  # it neither asks nor bids less

_ACTIONS: dict[str, Action] = {
    "list": "list",
    "withdraw": "list",
    "accept_offer": "list",
    "settle": "list",
    "bid": "bid",
    "cancel_offer": "bid",
    "publish_rating": "rate",
    "burn": "burn",
}


def to_wei(state: State, amount: float) -> int:
    return int(amount) * ETHER // max(1, micro(state.senses.ether_price))


def can_afford(state: State, cost: int = 0) -> bool:
    """Whether `cost` and one act's gas fit both the daily cap and the purse."""
    room = min(state.cage.daily_allowance(state.purse), state.purse.balance())
    return cost + state.studio.gas_allowance <= room


def within_art_budget(state: State, cost: int = 0) -> bool:
    config = state.config
    budget = min(
        config.oneirography.art_budget_fraction * config.heartbeat.max_daily_cost_usd,
        config.oneirography.max_daily_art_spend_usd,
    )
    spent = state.purse.spent_today("art") + len(state.purse.pledges) * state.studio.gas_allowance
    return spent + cost + state.studio.gas_allowance <= micro(budget) and can_afford(state, cost)


def next_key(state: State) -> str:
    return f"act-{state.count('acts') + 1}"


def attempt(
    state: State,
    out: Outcome,
    piece: Piece,
    intent: Dealing,
    *,
    cost: int = 0,
    news: Listed | BidPlaced | None = None,
    approval: Decision | None = None,
) -> bool:
    """Send `intent` if the cage allows. Until it is answered, it counts against the cap in full."""
    if not can_afford(state, cost):
        return False
    # An owner's approval names a token, where any other capability names a sum.
    value = intent.token_id if isinstance(intent, Burn) else cost
    state.cage.permit(_ACTIONS[intent.kind], state.tick, value, approval)
    state.bump("acts")
    state.purse.pledge(intent.key, cost + state.studio.gas_allowance, state.age)
    piece.awaited = Awaited(intent, cost, news)
    out.intents.append(intent)
    return True


def pay_gas(state: State, key: str, gas: int) -> None:
    state.purse.pledges.pop(key, None)
    state.purse.charge("art", gas)
    state.studio.gas_allowance = max(state.studio.gas_allowance, gas * 3 // 2)


def ease_gas_allowance(state: State) -> None:
    """Hourly, so that one dear transaction does not stop all dealing for good."""
    state.studio.gas_allowance = max(LEAST_GAS_ALLOWANCE, state.studio.gas_allowance * 19 // 20)
