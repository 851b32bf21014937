"""Holding ETH at steady risk: more of it when the forecast is calm, and less when it is wild."""

from math import sqrt

from apps.golems.mind.learning import habits
from apps.golems.mind.perception import outlook
from apps.golems.mind.perception.outlook import Outlook
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.costs import Fill
from apps.golems.mind.protocol.events.portfolio import Rebalanced
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import ETHER, HOUR, micro
from apps.golems.mind.state import State
from apps.golems.mind.trading import choices, stakes, venues
from apps.golems.mind.trading.portfolio_state import Holding, Rebalance
from apps.golems.mind.trading.strategies import APPETITES

# Of the position limit, in an ordinary market. Its own strategy leaves room for a calm one.
_OWN_SHARE, _TRIAL_SHARE = 0.75, 0.2
# A holder follows the forecast closely. A trial is too small to pay for as many changes.
_OWN_HOURS, _TRIAL_HOURS = 3, 12
# How far its holding may stray from the mark. A trial's band widens as changes fail to pay.
_OWN_BAND, _TRIAL_BAND = 0.5, 0.3
_DEAREST_START, _DEAREST_CHANGE = 0.01, 0.0035  # costs, as a share of the swap
_SHADOW_SPELL = 6 * HOUR  # stands for one shadow trade
_REST_AFTER_LEAVING = 12 * HOUR
_TRIM = 0.7


def review(state: State, out: Outcome) -> None:
    """Every hour: move its holding back to the mark, if it has strayed far enough to pay for."""
    holding, config = state.portfolio.holding, state.config.strategy
    # Real money is never put into ETH for the long run just to try it.
    is_trying = config.explore and venues.side_of(state).simulated
    if config.name != "holder" and not is_trying:
        leave(state, out, "it is no part of my strategy now")
        return
    if holding.shadow and state.age >= config.shadow_trades * _SHADOW_SPELL:
        holding = state.portfolio.holding = Holding(shadow=False)
    if holding.wanted is not None or state.age < holding.rests_until:
        return
    appetite = habits.appetite(state, "rebalancing")
    if not (change := _change(state, outlook.current(state), appetite)):
        return
    wei = change * ETHER // micro(state.senses.price)
    if holding.shadow:
        _note(state, out, wei, state.senses.quotes.buy(abs(change)).costs)
        return
    if change > 0:
        may_add = stakes.may_stake(state) and (
            config.name == "holder" or stakes.is_exploring(state)
        )
        if not may_add or stakes.is_blocked(state, out, change, _deed(change)):
            return
    plain = _change(state, outlook.uninformed(state), appetite=1.0)
    holding.wanted = max(0, holding.wei + wei)
    otherwise = (
        f"{'bought' if plain > 0 else 'sold'} {words.dollars(plain)}"
        if plain
        else "left my ETH as it was"
    )
    choices.write(
        state,
        out,
        "rebalance",
        "ether",
        f"{words.capital(_deed(change))}, to keep my risk steady.",
        abs(change),
        otherwise=otherwise if choices.differs(change, plain) else None,
        influences=choices.in_forecast(state),
    )


def leave(state: State, out: Outcome, reason: str) -> None:
    if state.portfolio.held_wei:
        state.portfolio.holding.rests_until = state.age + _REST_AFTER_LEAVING
    _cut(state, out, 0, reason)


def trim(state: State, out: Outcome, reason: str) -> None:
    _cut(state, out, int(_TRIM * state.portfolio.held_wei), reason)


def take_fill(state: State, out: Outcome, fill: Fill, *, bought: bool) -> None:
    holding, sign = state.portfolio.holding, 1 if bought else -1
    # If it has decided to sell since it ordered this buy, that still stands.
    if not bought or holding.wanted is None or holding.wanted > holding.wei:
        holding.wanted = None
    _note(state, out, sign * fill.wei, fill.costs)
    state.portfolio.lose("rebalancing", fill.costs)
    held = state.senses.worth(holding.wei)
    text = (
        f"{'Bought' if bought else 'Sold'} {words.dollars(fill.value)} of ETH at"
        f" {words.price(state.senses.price)}. I now hold"
        f" {f'{words.dollars(held)} of it' if held else 'none'} for the long run."
    )
    out.events.append(Rebalanced(text=text, amount=sign * fill.value))
    state.song.hear("trading.swap_executed", pnl_usd=0.0)


def _deed(change: int) -> str:
    return f"{'buy' if change > 0 else 'sell'} {words.dollars(change)} of ETH"


def _change(state: State, view: Outlook, appetite: float) -> int:
    """The worth of the ETH to buy, or to sell if it is negative."""
    holding, config = state.portfolio.holding, state.config.strategy
    if config.name == "holder":
        share, hours, band = _OWN_SHARE * APPETITES[config.risk].stake, _OWN_HOURS, _OWN_BAND
    else:
        share, hours, band = _TRIAL_SHARE, _TRIAL_HOURS, _TRIAL_BAND / sqrt(appetite)
    held, mark = state.senses.worth(holding.wei), stakes.sized(state, share, view, hours)
    change = mark - held if holding.shadow else min(mark - held, stakes.room(state))
    size = abs(change)
    if size < stakes.LEAST_STAKE or (held and mark / (1 + band) <= held <= mark * (1 + band)):
        return 0
    dearest = _DEAREST_CHANGE if held else _DEAREST_START
    return change if state.senses.quotes.buy(size).costs <= dearest * size else 0


def _cut(state: State, out: Outcome, wei: int, reason: str) -> None:
    holding, held = state.portfolio.holding, state.portfolio.held_wei
    if held > wei and (holding.wanted is None or holding.wanted > wei):
        holding.wanted, amount = wei, state.senses.worth(held - wei)
        text = f"{words.capital(_deed(-amount))} that I was holding, because {reason}."
        choices.write(state, out, "rebalance", "ether", text, amount)


def _note(state: State, out: Outcome, wei: int, costs: int) -> None:
    """Change the holding, and judge the change before against not having made it."""
    holding, senses = state.portfolio.holding, state.senses
    if (last := holding.last) and (size := abs(last.wei) * micro(last.price) / ETHER):
        sign = 1 if last.wei > 0 else -1
        result = sign * (senses.price / last.price - 1) - last.costs / size
        habits.judge(state, out, "rebalancing", result, sign * (senses.clock - last.clock))
    holding.wei = max(0, holding.wei + wei)
    holding.last = Rebalance(wei, senses.price, costs, senses.clock) if holding.wei else None
