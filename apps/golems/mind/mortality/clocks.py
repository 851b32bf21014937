"""The three clocks that run a Golem down, and the phase that they add up to."""

from dataclasses import dataclass
from math import exp, log

from apps.golems.mind.protocol.config import MortalityConfig
from apps.golems.mind.protocol.limits import TERMINAL_SECONDS
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.terms import DAY, HOUR, PHASES, Cause, Phase, clamp, pull

_FLOORS = (0.7, 0.5, 0.3, 0.1, 0.0)
_CLIMB_MARGIN = 0.05
_CLOSE_ENOUGH = log(1.4)  # lower it, and more die of being wrong
_SENESCENCE_MARGIN = 0.1


def _squash(value: float, centre: float, steepness: float) -> float:
    return 1 / (1 + exp(-steepness * (value - centre)))


@dataclass(slots=True)
class Clocks:
    fate: Dice
    stiffening_days: float  # every so many days, its belief takes twice as long to move
    belief: float  # the log of the volatility that it expects of an hour
    economic: float = 1.0
    epistemic: float = 1.0  # fitness: the share of recent hours that came out as it believed
    fitness_trend: float = 0.0  # how far the last hour was from the fitness before it
    stochastic: float = 1.0
    survival: float = 1.0
    vitality: float = 1.0
    phase: Phase = "thriving"
    phase_since: int = 0
    unfit_ticks: int = 0
    senescent: bool = False

    def judge_hour(self, volatility: float, age: int, counts: bool) -> None:
        error = log(volatility) - self.belief
        if counts:
            self.fitness_trend = (abs(error) < _CLOSE_ENOUGH) - self.epistemic
            self.epistemic += pull(HOUR, 12 * HOUR) * self.fitness_trend
        doublings = min(age / DAY / self.stiffening_days, 40)
        self.belief += pull(HOUR, HOUR * 2**doublings) * error

    def wind(self, share_of_funding: float, age: int, config: MortalityConfig) -> None:
        self.economic = clamp(share_of_funding)
        self.stochastic = (
            1.0 if config.immortal else clamp(1 - age / DAY / config.stochastic.hayflick_days)
        )
        money, knowledge = self._factors()
        self.vitality = (
            money * (1.0 if config.immortal else knowledge) * (0.7 + 0.3 * self.stochastic)
        )

        rank = PHASES.index(self.phase)
        while self.vitality < _FLOORS[rank]:
            rank += 1
        while rank and self.vitality >= _FLOORS[rank - 1] + _CLIMB_MARGIN:
            rank -= 1
        if PHASES[rank] != self.phase:
            self.phase, self.phase_since = PHASES[rank], age

        threshold = config.epistemic.senescence_threshold
        self.unfit_ticks = self.unfit_ticks + 1 if self.epistemic < threshold else 0
        if config.immortal or self.epistemic > threshold + _SENESCENCE_MARGIN:
            self.senescent = False
        elif self.unfit_ticks >= config.epistemic.recovery_grace_period:
            self.senescent = True

    def _factors(self) -> tuple[float, float]:
        return _squash(self.economic, 0.3, 10), _squash(self.epistemic, 0.4, 8)

    def hazard_per_day(self, age: int) -> float:
        return (0.003 + 0.001 * exp(min(age / DAY / 14, 10))) * (3 - 2 * self.epistemic)

    def toll(self, seconds: int, age: int, config: MortalityConfig) -> Cause | None:
        """Roll for the `seconds` just lived, and name the clock that has run out, if one has."""
        if self.economic <= config.economic.terminal_threshold:
            return "economic"
        if config.immortal:
            return None
        chance = min(1.0, self.hazard_per_day(age) * seconds / DAY)
        self.survival *= 1 - chance
        if self.fate.roll() < chance or self.stochastic == 0:
            return "stochastic"
        if self.phase == "terminal" and age - self.phase_since >= TERMINAL_SECONDS:
            return self.weaker
        return None

    @property
    def weaker(self) -> Cause:
        money, knowledge = self._factors()
        return "economic" if money < knowledge else "epistemic"

    @property
    def rank(self) -> int:
        return PHASES.index(self.phase)
