"""The latest heartbeats, as the Hearth's ring and thread draw them."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import NamedTuple, cast

from apps.engagement.checkin.anomalies import spikes
from apps.events.models import GolemEvent
from apps.golems.mind.protocol.events.life import Tick

RING_TICKS = 60
THREAD_TICKS = 8
TIER_NAMES = ("habit", "glance", "thought")

_DEEP_THOUGHT_TICKS = 4
_DOT_SIZES = (0.75, 1.5, 2.5)
_SURPRISE_DOTS = 36


class Dot(NamedTuple):
    x: str
    y: str
    size: float
    tone: str
    opacity: str = "1"


class RecentTick(NamedTuple):
    event: GolemEvent
    is_spike: bool
    effort: str


class TickSummary(NamedTuple):
    thread: list[RecentTick]
    ring: list[Dot]
    surprise: list[Dot]
    thoughts: tuple[int, int]  # ticks on the ring at T1 and at T2
    thought_deeply: bool


def tick_summary(events: Sequence[GolemEvent], *, owner: bool) -> TickSummary | None:
    """`events` are ticks, newest first. How surprised it is, only its owner may see."""
    if not events:
        return None
    ticks = [cast(Tick, event.payload) for event in events]
    tiers, jumps = [tick.tier for tick in ticks], spikes([tick.move for tick in ticks])
    return TickSummary(
        thread=[
            RecentTick(event, age in jumps, TIER_NAMES[tiers[age]])
            for age, event in enumerate(events[:THREAD_TICKS])
        ],
        ring=_ring(events[0].tick, tiers),
        surprise=_surprise(ticks[0]) if owner else [],
        thoughts=(tiers.count(1), tiers.count(2)),
        thought_deeply=2 in tiers[:_DEEP_THOUGHT_TICKS],
    )


def _ring(newest: int, tiers: list[int]) -> list[Dot]:
    """Each tick keeps its place, as on a dial, so that only the newest dot moves."""
    dots = []
    for place in range(RING_TICKS):
        age = (newest - place) % RING_TICKS
        x, y = _on_circle(place / RING_TICKS, 45)
        if age < len(tiers):
            tone = f"tier-{tiers[age]}" if age else f"tier-{tiers[age]} newest"
            fading = f"{1 - 0.7 * age / RING_TICKS:.2f}"
            dots.append(Dot(x, y, _DOT_SIZES[tiers[age]], tone, fading))
        else:
            dots.append(Dot(x, y, 0.4, "unlit"))
    return dots


def _surprise(tick: Tick) -> list[Dot]:
    """Half way round is enough for a closer look, and all the way for deep thought."""
    lit = _SURPRISE_DOTS * tick.surprise / (2 * tick.threshold)
    return [
        Dot(
            *_on_circle(place / _SURPRISE_DOTS, 35),
            size=0.5 if place % (_SURPRISE_DOTS // 2) else 1.0,
            tone="lit" if place < lit else "unlit",
        )
        for place in range(_SURPRISE_DOTS)
    ]


def _on_circle(turn: float, radius: float) -> tuple[str, str]:
    return f"{50 + radius * sin(tau * turn):.1f}", f"{50 - radius * cos(tau * turn):.1f}"
