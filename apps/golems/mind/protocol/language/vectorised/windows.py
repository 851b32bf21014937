"""Moving windows and averages, in time that does not grow with their length."""

import numpy as np
from numpy.typing import NDArray

from apps.golems.mind.protocol.language.program import TOLERANCE, Step, smoothing

Floats = NDArray[np.float64]
Whole = NDArray[np.int64]

_MOST_DECAY = 200  # in logs, within one stretch of `decayed`, so that no weight overflows


def window(step: Step, series: Floats) -> Floats:
    """One of `program.WINDOWS`, over the values of `series` that are not missing."""
    known = ~np.isnan(series)
    values, length = series[known], int(step.setting)
    found = np.full(len(values), np.nan)
    if step.op == "previous":
        found[length:] = values[:-length]
    elif len(values) >= length:
        found[length - 1 :] = _full_windows(step, values, length)
    result = np.full(len(series), np.nan)
    result[known] = found
    return result


def _full_windows(step: Step, values: Floats, length: int) -> Floats:
    if step.op in ("highest", "lowest"):
        return extremes(np.maximum if step.op == "highest" else np.minimum, values, length)
    if step.op in ("ema", "wilder"):
        rest = values[length - 1 :].copy()
        rest[0] = values[:length].mean()
        return decayed(rest, np.full(len(rest), smoothing(step)))
    # Each window is summed about a value within it, so that no digits are lost to the level.
    heads, tails = _blocks(values, length)
    centres = tails[:, :1]
    heads, tails = heads - centres, tails - centres
    count = len(values) - length + 1
    offset = _join(np.add, heads, tails, count) / length
    mean: Floats = np.repeat(centres, length)[:count] + offset
    if step.op == "sma":
        return mean
    squares = _join(np.add, heads**2, tails**2, count) / length
    deviation = np.sqrt(np.maximum(squares - offset**2, 0))
    return np.where(deviation > TOLERANCE * np.abs(mean), deviation, 0.0)


def extremes(pick: np.ufunc, values: Floats, length: int) -> Floats:
    """The greatest or least of each full window."""
    return _join(pick, *_blocks(values, length), len(values) - length + 1)


def _blocks(values: Floats, length: int) -> tuple[Floats, Floats]:
    """Rows such that each window is the end of a row of the first and the start of the second's."""
    padded = np.pad(values, (1, -(len(values) + 1) % length), mode="edge").reshape(-1, length)
    return padded[:-1, 1:], padded[1:]


def _join(op: np.ufunc, heads: Floats, tails: Floats, count: int) -> Floats:
    joined: Floats = op.accumulate(tails, axis=1)
    joined[:, :-1] = op(joined[:, :-1], op.accumulate(heads[:, ::-1], axis=1)[:, ::-1])
    return joined.ravel()[:count]


def decayed(values: Floats, pulls: Floats) -> Floats:
    """An average that starts at the first value, and moves by each pull towards each next one."""
    keeps = np.maximum(1 - pulls, 1e-30)
    decay = np.cumsum(-np.log(keeps))
    result = values.copy()
    start = 1
    while start < len(values):
        end = int(np.searchsorted(decay, decay[start] + _MOST_DECAY))
        kept = np.cumprod(keeps[start:end])
        added = np.cumsum(values[start:end] * pulls[start:end] / kept)
        result[start:end] = kept * (result[start - 1] + added)
        start = end
    return result
