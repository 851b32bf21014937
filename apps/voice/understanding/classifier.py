"""Telling topics apart by example: kernel ridge regression, in a space that is fitted to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

# These four were chosen by cross-validation on the phrasebook.
_SHRINKAGE = 3.0
_STRETCH = 0.2
_SHARPNESS = 2.5
_RIDGE = 0.1
_DIMENSIONS = 160
_BLOCK, _SWEEPS = 1_024, 5


@dataclass(frozen=True)
class Classifier:
    topics: NDArray[np.str_]
    centre: Matrix
    projection: Matrix
    examples: Matrix
    weights: Matrix

    @classmethod
    def fit(cls, vectors: Matrix, labels: Sequence[str]) -> Self:
        topics, numbers = np.unique(labels, return_inverse=True)
        wanted = np.eye(len(topics), dtype=np.float32)[numbers]
        centre = vectors.mean(axis=0)
        projection = _projection(vectors - centre, wanted)
        examples = _unit((vectors - centre) @ projection)
        return cls(topics, centre, projection, examples, _weights(examples, wanted))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".part.npz")
        np.savez(unfinished, **vars(self))
        unfinished.replace(path)

    def scores(self, vector: Matrix) -> dict[str, float]:
        """For each topic, near 1 for one of its examples and near 0 for anything else."""
        point = _unit((vector - self.centre) @ self.projection)
        scores = _likeness(point, self.examples) @ self.weights
        return dict(zip(self.topics.tolist(), scores.tolist(), strict=True))


def _projection(vectors: Matrix, wanted: Matrix) -> Matrix:
    """Shrinks the ways in which a topic's examples differ, and stretches those between topics."""
    means = wanted.T @ vectors / wanted.sum(axis=0)[:, None]
    within = np.cov(vectors - wanted @ means, rowvar=False)
    sizes, axes = np.linalg.eigh(within)
    whitening = axes / np.sqrt(sizes + _SHRINKAGE * sizes.mean())
    _, spreads, directions = np.linalg.svd(means @ whitening, full_matrices=False)
    stretching = directions.T * spreads ** (2 * _STRETCH)
    return np.asarray(whitening @ stretching[:, :_DIMENSIONS], np.float32)


def _weights(examples: Matrix, wanted: Matrix) -> Matrix:
    """Solved a block at a time, since the whole kernel would take a gigabyte."""
    weights, dice = np.zeros_like(wanted), np.random.default_rng(0)
    for _ in range(_SWEEPS):
        order = dice.permutation(len(examples))
        for rows in np.array_split(order, len(order) // _BLOCK + 1):
            likeness = _likeness(examples[rows], examples)
            shortfall = wanted[rows] - likeness @ weights - _RIDGE * weights[rows]
            own = likeness[:, rows] + _RIDGE * np.eye(len(rows), dtype=np.float32)
            weights[rows] += np.linalg.solve(own, shortfall)
    return weights


def _likeness(points: Matrix, examples: Matrix) -> Matrix:
    return np.asarray(np.exp(_SHARPNESS * (points @ examples.T - 1)), np.float32)


def _unit(vectors: Matrix) -> Matrix:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32)
