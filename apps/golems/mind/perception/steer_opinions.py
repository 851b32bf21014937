"""What a Golem thinks of being steered. It always obeys; whether it agrees depends on its life."""

from typing import NamedTuple

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import SteerChoice
from apps.golems.mind.state import State


class Opinion(NamedTuple):
    agrees: bool
    deed: str  # completes "I will ..."
    reason: str


def opinion_of_steer(state: State, choice: SteerChoice) -> Opinion:
    """For the four steers that last a day."""
    pnl = state.performance.pnl
    record = (
        f"my trading has {words.made(pnl)} so far" if pnl else "I have yet to win or lose a cent"
    )
    rough = state.senses.regime in ("volatile", "crisis")
    market = f"the market is {'rough' if rough else state.senses.regime}"
    poor = state.clocks.economic < 0.5
    purse = f"I have {words.dollars(state.nav)} left"
    return {
        "careful": Opinion(rough or pnl <= 0, "halve my stakes", market if rough else record),
        "bold": Opinion(not rough and pnl >= 0, "raise my stakes", market if rough else record),
        "thrifty": Opinion(poor or not rough, "think less", purse if poor else market),
        "curious": Opinion(not poor, "think more", purse),
    }[choice]
