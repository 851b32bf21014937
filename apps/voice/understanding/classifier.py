"""Telling topics apart by example: kernel ridge regression, fitted in memory in about a second."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import hypot, log

import numpy as np
from numpy.typing import NDArray

# Each group of features is weighed as a whole, so that a long question's letters cannot drown out
# its words.
Features = Sequence[tuple[float, Mapping[str, float]]]

_RIDGE = 0.6


class Classifier:
    def __init__(self, examples: Sequence[tuple[Features, str]]) -> None:
        self._topics = sorted({topic for _, topic in examples})
        seen = Counter(name for features, _ in examples for _, group in features for name in group)
        self._rarity = {name: log(len(examples) / count) + 1 for name, count in seen.items()}
        self._rarest = log(len(examples)) + 1

        found: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for row, (features, _) in enumerate(examples):
            for name, value in self._vector(features).items():
                found[name][row] = value
        self._holders = {
            name: (np.array(list(rows)), np.array(list(rows.values()), np.float32))
            for name, rows in found.items()
        }
        likeness = _RIDGE * np.eye(len(examples), dtype=np.float32)
        for rows, values in self._holders.values():
            likeness[rows[:, None], rows] += values[:, None] * values
        wanted = np.array([[topic == each for each in self._topics] for _, topic in examples])
        self._weights: NDArray[np.floating] = np.linalg.solve(likeness, wanted.astype(np.float32))

    def best(self, features: Features) -> tuple[str, float]:
        """The likeliest topic, and a score that is near 1 for an example and 0 for a stranger."""
        likeness = np.zeros(len(self._weights), np.float32)
        for name, value in self._vector(features).items():
            if name in self._holders:
                rows, values = self._holders[name]
                likeness[rows] += value * values
        scores = likeness @ self._weights
        return self._topics[scores.argmax()], float(scores.max())

    def _vector(self, features: Features) -> dict[str, float]:
        vector: dict[str, float] = {}
        for share, group in features:
            # What it has never met counts in the length, and so lowers every score.
            weighed = {name: n * self._rarity.get(name, self._rarest) for name, n in group.items()}
            length = hypot(*weighed.values())
            vector |= {name: share * value / length for name, value in weighed.items()}
        return vector
