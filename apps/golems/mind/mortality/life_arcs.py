"""The shape of a life: of its money where that really moved, and otherwise of its forecasts."""

from collections.abc import Sequence

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DAY, Arc

_BRIEF_SECONDS = 7 * DAY
_TELLING_RETURN = 0.02  # a life that ends nearer than this to where it began is not about money
_TELLING_SKILL = 0.03
_SWING = 0.4  # of the whole range: less is a wobble
_DAYS_TOGETHER = 4  # one day's forecasts are mostly luck


def classify(
    index: Sequence[float], forecast_losses: Sequence[tuple[float, float]], age: int
) -> tuple[Arc, str]:
    """The arc and the story of it. `index` began at 1, and the losses are those of each day."""
    if age < _BRIEF_SECONDS:
        return "brief", f"It had {words.span(age)}, too little to make a pattern."
    skills = _skills(forecast_losses)
    if abs(index[-1] - 1) >= _TELLING_RETURN or len(skills) < 2:
        return _of_money([value - 1 for value in index])
    arc = _shape([skill - skills[0] for skill in skills])
    if abs(skills[-1] - skills[0]) < _TELLING_SKILL:
        arc = "cyclical"
    course = {
        "redemptive": f"sank to {_against_rule(min(skills))}, and climbed back to",
        "progressive": "and grew to",
        "cyclical": "rose and fell, and ended",
        "tragic": "and ended only" if skills[-1] > 0 else "and ended",
    }[arc]
    return arc, (
        f"Its money ended at {words.signed(index[-1] - 1)}, too near even to tell a story. Its"
        f" forecasts began {_against_rule(skills[0])} than the fixed rule, {course}"
        f" {_against_rule(skills[-1])}."
    )


def _skills(losses: Sequence[tuple[float, float]]) -> list[float]:
    spans = (
        losses[last - _DAYS_TOGETHER : last] for last in range(_DAYS_TOGETHER, len(losses) + 1)
    )
    totals = (map(sum, zip(*span, strict=True)) for span in spans)
    return [1 - own / fixed for own, fixed in totals if fixed > 0]


def _against_rule(skill: float) -> str:
    return f"{words.percent(skill)} {'better' if skill >= 0 else 'worse'}"


def _of_money(curve: Sequence[float]) -> tuple[Arc, str]:
    arc, low, high = _shape(curve), min(curve), max(curve)
    course = {
        "redemptive": f"It sank to {words.signed(low)}, climbed back",
        "progressive": "It built its gains",
        "cyclical": f"It swung to and fro between {words.signed(low)} and {words.signed(high)}",
        "tragic": f"It was once ahead by {words.percent(high)}"
        if high >= 1e-4
        else "It never got ahead",
    }[arc]
    return arc, f"{course}, and ended at {words.signed(curve[-1])}."


def _shape(curve: Sequence[float]) -> Arc:
    """Of a curve that began at zero."""
    end, low, high = curve[-1], min(curve), max(curve)
    swing = _SWING * (high - low)
    if _legs(curve, swing) >= 4:
        return "cyclical"
    if end <= 0:
        return "tragic"
    return "redemptive" if -low >= swing / 2 else "progressive"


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
