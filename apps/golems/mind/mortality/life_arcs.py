"""The shape of a life, read from what its trading made before rent."""

from collections.abc import Sequence

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DAY, Arc

_BRIEF_SECONDS = 7 * DAY
_LEAST_TRADES = 3
_SWING = 0.4  # of the whole range: less is a wobble


def classify(curve: Sequence[float], age: int, trades: int) -> tuple[Arc, str]:
    """The arc of a trading index that began at 1, and the story of it."""
    end, low, high = curve[-1] - 1, min(curve) - 1, max(curve) - 1
    if age < _BRIEF_SECONDS or trades < _LEAST_TRADES:
        lived = f"{words.span(age)} and {words.count(trades, 'trade')}"
        return "brief", f"It had {lived}, too little to make a pattern."
    swing, ending = _SWING * (high - low), f"and ended at {words.signed(end)}."
    if end > 0 and -low >= swing / 2:
        return "redemptive", f"It sank to {words.signed(low)}, climbed back, {ending}"
    if end > 0 and high - end < swing:
        return "progressive", f"It built its gains, kept them, {ending}"
    if _legs(curve, swing) >= 4:
        bounds = f"{words.signed(low)} and {words.signed(high)}"
        return "cyclical", f"It swung again and again between {bounds}, {ending}"
    start = f"It was once ahead by {words.percent(high)}" if high >= 1e-4 else "It never got ahead"
    return "tragic", f"{start}, {ending}"


def _legs(curve: Sequence[float], swing: float) -> int:
    """How many alternating rises and falls of at least `swing` the curve makes."""
    legs, rising = 0, None
    low = high = curve[0]
    for value in curve:
        low, high = min(low, value), max(high, value)
        if rising is not True and value - low > swing:
            legs, rising, high = legs + 1, True, value
        elif rising is not False and high - value > swing:
            legs, rising, low = legs + 1, False, value
    return legs
