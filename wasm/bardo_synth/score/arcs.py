"""CVs that follow a rack's own clock: what lets a frozen state be born, or wear away."""

from bisect import bisect_right

Arc = tuple[tuple[float, float], ...]  # (seconds, value), joined by straight lines

ARCS: dict[str, Arc] = {
    "dawn": ((0.0, 0.1), (3.0, 0.5), (30.0, 0.9), (60.0, 1.0)),
    "growth_2": ((7.0, 0.0), (16.0, 0.3), (50.0, 0.65), (120.0, 1.0)),
    "growth_3": ((24.0, 0.0), (60.0, 0.4), (200.0, 1.0)),
    "growth_4": ((120.0, 0.0), (300.0, 1.0)),
    "growth_sparks": ((13.0, 0.0), (20.0, 0.35), (60.0, 0.75), (300.0, 1.0)),
    "growth_melody": ((300.0, 0.0), (480.0, 1.0)),
}
# These stand at their first value for as long as the Golem lives.
DEATH_ARCS: dict[str, Arc] = {
    "remains": ((0.0, 1.0), (60.0, 0.7), (600.0, 0.3), (3600.0, 0.1)),
    "ebb": ((0.0, 1.0), (1.0, 0.8), (1800.0, 0.566), (3600.0, 0.4), (7200.0, 0.2)),  # 0.1 dB/min
    "breath": ((0.0, 1.0), (2.0, 0.0)),
    "last_tone": ((0.0, 0.0), (5.0, 0.0), (9.0, 1.0), (15.0, 0.7), (24.0, 0.0)),
    "last_fall": ((0.0, 0.0), (11.0, 0.0), (24.0, -4.0)),
}


def arc_at(arc: Arc, seconds: float) -> float:
    after = bisect_right(arc, (seconds, 1e9))
    if after in (0, len(arc)):
        return arc[min(after, len(arc) - 1)][1]
    (start, low), (end, high) = arc[after - 1], arc[after]
    return low + (high - low) * (seconds - start) / (end - start)
