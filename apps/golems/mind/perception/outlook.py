"""The forecast and the beliefs that a decision is made on, and the same view without them."""

from math import sqrt, tanh
from typing import NamedTuple

from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.terms import Effect
from apps.golems.mind.state import State, WatchedClaim

_TRUSTED = 0.7
_HOURS_TO_HALVE = 8  # over so long a hold, half of the next hour's excess has faded


class Outlook(NamedTuple):
    """Variances per minute."""

    next_hour: float
    usual: float  # over the last days

    def deviation(self, hours: float) -> float:
        """The size of the move to expect over `hours`."""
        lasting = 1 / (1 + (hours - 1) / _HOURS_TO_HALVE)
        return sqrt((self.usual + lasting * (self.next_hour - self.usual)) * hours * 60)

    @property
    def heat(self) -> float:
        return sqrt(self.next_hour / self.usual)


def uninformed(state: State) -> Outlook:
    """The next hour is taken to be like the last three days."""
    usual = state.senses.variance.slow
    return Outlook(usual, usual)


def current(state: State) -> Outlook:
    return Outlook(next_hour(state), state.senses.variance.slow)


def next_hour(state: State) -> float:
    return state.forecaster.variance if state.informed else state.senses.variance.slow


def beliefs_in(state: State, *effects: Effect) -> list[WatchedClaim]:
    """The trusted claims of such an effect whose cues hold now, the most trusted first."""
    held = {
        watch.claim: watch
        for watch in state.study.watches
        if watch.confidence >= _TRUSTED
        and watch.claim.effect in effects
        and cues.applies(watch.claim, state.study.noticed)
    }
    return sorted(held.values(), key=lambda watch: -watch.confidence) if state.informed else []


def forecast(state: State) -> None:
    beliefs = [each for each in beliefs_in(state, "wilder", "calmer") if each.claim.beyond_forecast]
    votes = sum(each.confidence * (1 if each.claim.effect == "wilder" else -1) for each in beliefs)
    state.forecaster.forecast(state.senses, tanh(votes))
    state.study.in_forecast = [(each.entry_id, each.claim) for each in beliefs]
