"""The running record of one kind of act: what it has made, after its cost."""

from dataclasses import dataclass
from math import erfc, sqrt


@dataclass(slots=True)
class Payoff:
    trials: float = 0.0
    total: float = 0.0
    squares: float = 0.0
    # How long the acts of this life held ETH, and the drift that has been taken out for that.
    seconds: float = 0.0
    drift: float = 0.0
    # It gains the habit's appetite at each chance, and an act spends 1.
    credit: float = 0.5
    curbed: bool = False  # as it last told its owner

    def add(self, result: float, memory: float, seconds: int = 0, drift: float = 0.0) -> None:
        """An act that held ETH for `seconds` has no credit for ETH's own `drift` in that time.

        The drift of a whole life is known only at its end, so earlier acts are marked again.
        """
        if self.trials > memory:
            self.fade(memory / self.trials)
        result -= drift * seconds
        self.total += result - (drift - self.drift) * self.seconds
        self.trials, self.squares = self.trials + 1, self.squares + result * result
        self.seconds, self.drift = self.seconds + seconds, drift

    def fade(self, share: float) -> None:
        self.trials, self.total = self.trials * share, self.total * share
        self.squares, self.seconds = self.squares * share, self.seconds * share

    @property
    def mean(self) -> float:
        return self.total / self.trials if self.trials else 0.0

    @property
    def error(self) -> float:
        """Of the mean. Taken about zero, so that a few like results cannot look certain."""
        return sqrt(self.squares) / self.trials if self.trials else 0.0

    @property
    def doubt(self) -> float:
        """The chance that the act does not repay its cost."""
        return erfc(self.mean / self.error / sqrt(2)) / 2 if self.error else 0.5
