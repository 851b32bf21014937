"""The achievements that one life can decide by itself. Each mints a token, once."""

from collections.abc import Callable
from typing import NamedTuple

from apps.golems.mind.art import minting
from apps.golems.mind.protocol.events.life import MilestoneReached
from apps.golems.mind.protocol.money import LIVING_COSTS
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.mind.state import State


class Milestone(NamedTuple):
    title: str
    meaning: str
    reached: Callable[[State], bool]


def _unfed_since(state: State, age: int) -> bool:
    fed = state.chronicle.fed_age
    return fed is None or fed < age


def _aftermath(state: State) -> bool:
    wounded = state.desk.wounded_age
    return wounded is not None and state.age - wounded >= DAY and _unfed_since(state, wounded)


def _self_sustaining(state: State) -> bool:
    return (
        state.age >= 7 * DAY
        and not state.desk.position
        and state.performance.pnl > state.purse.total(LIVING_COSTS)
    )


def _phoenix(state: State) -> bool:
    spell = state.chronicle.last_terminal
    return spell is not None and state.age - spell[1] >= 6 * HOUR and _unfed_since(state, spell[0])


def _survivor(state: State) -> bool:
    return state.age >= 30 * DAY and state.chronicle.worst_rank <= 1 and _unfed_since(state, 0)


MILESTONES = {
    "a_thousand_guesses": Milestone(
        "A Thousand Guesses",
        "its thousandth prediction resolved",
        lambda s: s.oracle.resolved >= 1_000,
    ),
    "first_blood": Milestone(
        "First Blood", "it closed its first winning trade", lambda s: s.count("wins") > 0
    ),
    "hot_hand": Milestone(
        "Hot Hand", "it won ten trades in a row", lambda s: s.desk.win_streak >= 10
    ),
    "aftermath": Milestone(
        "Aftermath", "it took a heavy loss and lived another day, unfed", _aftermath
    ),
    "self_sustaining": Milestone(
        "Self-Sustaining", "it has earned more than its life has cost", _self_sustaining
    ),
    "phoenix": Milestone("Phoenix", "it came back from Terminal, unfed", _phoenix),
    "the_survivor": Milestone(
        "The Survivor", "it lived thirty days Thriving or Stable, unfed", _survivor
    ),
    "the_oracle": Milestone(
        "The Oracle",
        "it called the direction in over seventy of a hundred trades",
        lambda s: len(s.desk.calls) == 100 and s.desk.calls.count("1") > 70,
    ),
    "the_iconoclast": Milestone(
        "The Iconoclast",
        "it asked to burn a dream that it once rated 0.8 or more",
        lambda s: s.count("prized_regrets") > 0,
    ),
}


def award(state: State, out: Outcome) -> None:
    earned = state.chronicle.milestones
    for key, (title, meaning, reached) in MILESTONES.items():
        if key not in earned and reached(state):
            earned.append(key)
            out.events.append(MilestoneReached(milestone=key, title=title, meaning=meaning))
            minting.request(state, key, "achievement", title)
            state.affect.jolt(pleasure=0.3, dominance=0.2)
