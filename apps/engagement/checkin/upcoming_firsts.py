"""The firsts of a young life: which have come, and when the rest are due."""

from typing import NamedTuple

from apps.golems.mind import Vitals
from apps.golems.mind.protocol.limits import CURATOR_CYCLE_TICKS
from apps.golems.mind.protocol.terms import DAY

YOUTH_SECONDS = 2 * DAY


class UpcomingFirst(NamedTuple):
    title: str
    meaning: str
    done: bool
    seconds: int | None  # of world time from now; None where the market decides


def prospects(vitals: Vitals) -> list[UpcomingFirst]:
    """In their usual order. Empty once all have come, or it is no longer young."""
    counts, beat = vitals.counts, vitals.due_at - vitals.at
    dream_in = vitals.next_dream_at and vitals.next_dream_at - vitals.at
    portfolio = vitals.portfolio
    has_lent = vitals.strategy == "lender" and (portfolio.lent or portfolio.sources.interest)
    has_staked = any((counts.trades, counts.ranges, portfolio.ether, portfolio.mistakes, has_lent))
    firsts = [
        UpcomingFirst(
            "Its first heartbeat",
            "It looks at the price and makes its first predictions.",
            vitals.tick > 0,
            beat,
        ),
        UpcomingFirst(
            "Its first look back",
            "It starts to weigh what it has seen, and will every 50 heartbeats.",
            vitals.tick >= CURATOR_CYCLE_TICKS,
            (CURATOR_CYCLE_TICKS - vitals.tick) * beat,
        ),
        UpcomingFirst(
            "Its first dream",
            "It replays its hours, and wakes with a guess to test.",
            counts.dreams > 0,
            0 if vitals.dreaming else dream_in,
        ),
        UpcomingFirst(
            "Its first practice trade",
            "It follows a strategy's signal in its head, with no money moved.",
            counts.shadow_trades > 0,
            None,
        ),
        UpcomingFirst(
            "Its first daily card",
            "How well it predicted, what it learned and what the day cost.",
            vitals.age_seconds >= DAY,
            DAY - vitals.age_seconds,
        ),
        UpcomingFirst(
            "Its first stake",
            "When its strategy calls for it, it puts to work some of its"
            f" {'USDC' if vitals.on_chain else 'paper money'}.",
            has_staked,
            None,
        ),
    ]
    is_young = vitals.alive and vitals.age_seconds < YOUTH_SECONDS
    return firsts if is_young and not all(first.done for first in firsts) else []
