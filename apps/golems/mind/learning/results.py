"""The results of one deed of a written rule, with their uncertainty."""

from dataclasses import dataclass
from math import sqrt


@dataclass(slots=True)
class Results:
    """Sums from which ETH's drift can be taken out afresh, as its estimate changes."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    seconds: int = 0  # in ETH
    seconds_squared: int = 0
    products: float = 0.0
    drift: float = 0.0  # a second, as it stood at the last result

    def add(self, result: float, seconds: int, drift: float) -> None:
        self.count += 1
        self.total += result
        self.squares += result * result
        self.seconds += seconds
        self.seconds_squared += seconds * seconds
        self.products += result * seconds
        self.drift = drift

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def edge(self) -> float:
        """The mean, less what ETH makes on average in as long."""
        return (self.total - self.drift * self.seconds) / self.count

    @property
    def margin(self) -> float:
        """Of the edge, at 95%. Taken about zero, so that a few like results cannot look certain."""
        squares = self.squares - self.drift * (
            2 * self.products - self.drift * self.seconds_squared
        )
        return 1.96 * sqrt(max(squares, 0.0)) / self.count
