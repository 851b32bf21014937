"""Coining cues of its own, from the gauges that stood at an extreme before a vivid hour."""

from apps.golems.mind.protocol.gauges import GAUGES, HIGHEST_LEVEL, Threshold
from apps.golems.mind.state import EpisodeMemory, State

_FAVOURITES = 4
_FAVOUR = 3  # a favourite gauge counts as so many times more extreme
_MOST_COINED = 8
_LEAST_HOURS = 4
# Of the hours that it remembers. A rarer cue could not be tested within a life.
_LEAST_SHARE, _MOST_SHARE = 0.2, 0.45


def coin(state: State, hour: EpisodeMemory) -> str | None:
    """A cue that held before `hour`, and before few others. It goes on looking out for it."""
    study = state.study
    hours = [memory for memory in study.memories if memory.levels]
    if len(hours) < _LEAST_HOURS:
        return None
    while len(study.curiosity) < _FAVOURITES:
        study.curiosity = tuple(sorted({*study.curiosity, state.dice.bits() % len(GAUGES)}))
    found = []
    for place, level in enumerate(hour.levels):
        seen = [each for memory in hours if (each := memory.levels[place]) is not None]
        if level is not None and len(seen) >= _LEAST_HOURS:
            found += _extremes(place, level, seen, place in study.curiosity)
    fresh = [(rarity, each.cue) for rarity, each in found if each.cue not in study.coined]
    if not fresh:
        return None
    _, cue = max(fresh, key=lambda each: each[0] * state.dice.between(0.5, 1))
    study.coined = [*study.coined[1 - _MOST_COINED :], cue]
    return cue


def _extremes(
    place: int, level: int, seen: list[int], is_favourite: bool
) -> list[tuple[float, Threshold]]:
    """The side on which `level` stands out, if either: how far it does, and a cue for it."""
    found = []
    for is_high in (False, True):
        sign = -1 if is_high else 1
        ranked = sorted(sign * each for each in seen)  # the most extreme first
        edge = max(sign * level, ranked[int(_LEAST_SHARE * len(ranked))])
        threshold = Threshold(place, is_high, -edge if is_high else edge + 1)
        is_rare = sum(each <= edge for each in ranked) <= _MOST_SHARE * len(ranked)
        if is_rare and abs(threshold.level) <= HIGHEST_LEVEL:
            as_extreme = sum(each <= sign * level for each in ranked) / len(ranked)
            found.append(((_FAVOUR if is_favourite else 1) / (as_extreme + 0.1), threshold))
    return found
