"""What is worth paying for: a kind of act that has not repaid its cost is done less."""

from math import exp
from typing import NamedTuple

from apps.golems.mind.learning.payoff import Payoff
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.portfolio import HabitChanged
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.portfolio import HABIT_NAMES, HabitLine, Influence
from apps.golems.mind.protocol.terms import Habit
from apps.golems.mind.state import State

OWN_STRATEGY = 0.2  # the least appetite for what its owner chose

_MEMORY = 8  # times the patience, in trials
_HANDOVER = 0.85
_CURBED, _RESUMED = 0.55, 0.8


class _Temper(NamedTuple):
    patience: int  # so many trials that surely lose cut its appetite to 37%
    least: float


_TEMPERS: dict[Habit, _Temper] = {
    "timing": _Temper(40, 0.0),
    "narrow_range": _Temper(8, 0.0),
    "wide_range": _Temper(4, 0.0),
    "rebalancing": _Temper(5, 0.1),
    # Thoughts also leave the episodes that it dreams of, so it never gives them up.
    "glance": _Temper(3_000, 0.5),
    "deep_thought": _Temper(300, 0.5),
}


def payoff_of(state: State, habit: Habit) -> Payoff:
    return state.payoffs.get(habit) or state.payoffs.setdefault(habit, Payoff())


def appetite(state: State, habit: Habit) -> float:
    """From 1, for a kind of act that is new or that pays, down to none."""
    if not (state.informed and (payoff := state.payoffs.get(habit))):
        return 1.0
    patience, least = _TEMPERS[habit]
    return max(least, exp(-payoff.trials * payoff.doubt**2 / patience))


def takes_chance(state: State, habit: Habit, least: float = 0.0) -> bool:
    """True for the share of its chances that its appetite allows, evenly spaced."""
    payoff = payoff_of(state, habit)
    payoff.credit += max(least, appetite(state, habit))
    taken = payoff.credit >= 1
    payoff.credit -= taken
    return taken


def judge(state: State, out: Outcome, habit: Habit, result: float, seconds: int = 0) -> None:
    """`result` is after costs, as a share of what it paid. It held that in ETH for `seconds`."""
    payoff = payoff_of(state, habit)
    payoff.add(result, _MEMORY * _TEMPERS[habit].patience, seconds, state.performance.drift)
    now = appetite(state, habit)
    if state.informed and (now > _RESUMED if payoff.curbed else now < _CURBED):
        payoff.curbed = not payoff.curbed
        verdict = "have not repaid their cost" if payoff.curbed else "may repay their cost yet"
        text = (
            f"In {round(payoff.trials):,} tries, {HABIT_NAMES[habit]} {verdict}."
            f" I will pay for {'fewer' if payoff.curbed else 'more'} of them."
        )
        out.events.append(HabitChanged(text=text, habit=habit, curbed=payoff.curbed))


def influence(state: State, habit: Habit) -> Influence:
    payoff = payoff_of(state, habit)
    return Influence(
        text=(
            f"In {words.count(round(payoff.trials), 'try', 'tries')}, {HABIT_NAMES[habit]} have"
            f" averaged {words.signed(payoff.mean)} after costs, with ETH's own move taken out."
        )
    )


def lines(state: State) -> tuple[HabitLine, ...]:
    return tuple(
        HabitLine(
            habit=habit,
            trials=round(payoff.trials),
            mean=payoff.mean,
            error=payoff.error,
            appetite=appetite(state, habit),
        )
        for habit in _TEMPERS
        if (payoff := state.payoffs.get(habit)) and payoff.trials
    )


def bequest(state: State) -> dict[Habit, tuple[float, float, float]]:
    return {habit: (each.trials, each.total, each.squares) for habit, each in state.payoffs.items()}


def inherit(state: State, payoffs: dict[Habit, tuple[float, float, float]]) -> None:
    for habit, sums in payoffs.items():
        payoff = state.payoffs[habit] = Payoff(*sums)
        payoff.fade(_HANDOVER)
        payoff.curbed = appetite(state, habit) < _CURBED
