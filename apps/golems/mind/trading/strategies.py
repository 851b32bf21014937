"""What each strategy does. Six time their buys by a signal. None ever shorts."""

from typing import NamedTuple

from apps.golems.mind.protocol.terms import Habit, RangeWidth, Risk, Signal, Strategy


class Plan(NamedTuple):
    """Its signal is in `language.strategies`."""

    title: str
    idea: str
    trigger: str  # completes "buy when ..."
    hours: int


class Appetite(NamedTuple):
    stake: float  # as a share of the position limit
    stop: float  # in standard deviations over the planned hold


class RangePlan(NamedTuple):
    deviations: float  # of a day's move, on each side of the price
    hours: int


SIGNALS: dict[Signal, Plan] = {
    "momentum": Plan(
        "Ride the burst",
        "A sharp rise may draw in more buyers",
        "ETH jumps within an hour, and is up over the last four",
        8,
    ),
    "trend": Plan(
        "Follow the long climb",
        "A climb that has lasted all day may last the night",
        "ETH pauses in a climb that has run all day",
        18,
    ),
    "reversion": Plan(
        "Buy the overshoot",
        "A price that has fallen too far may come back",
        "a long fall has begun to level off",
        10,
    ),
    "breakout": Plan(
        "Buy the new high",
        "Past the day's high there may be nobody left to sell",
        "ETH passes its high of the last day",
        12,
    ),
    "capitulation": Plan(
        "Catch the panic",
        "When everyone sells at once, the selling may be over",
        "ETH plunges on heavy volume",
        6,
    ),
    "squeeze": Plan(
        "Go with the first stir",
        "After a long quiet, the first move may show the way",
        "ETH ticks up after three quiet hours",
        12,
    ),
}
STRATEGIES: dict[Strategy, str] = {
    **{name: f"Buys when {plan.trigger}." for name, plan in SIGNALS.items()},
    "lender": "Lends all the cash that it can spare.",
    "holder": "Holds ETH, and less of it when it expects wide swings.",
    "liquidity": "Sets ranges in the pool, and earns its fees.",
}
# An insight speaks of the next hour, so its trade lasts until an hour after its cues pass.
INTUITION_HOURS = 8  # at most

APPETITES: dict[Risk, Appetite] = {
    "cautious": Appetite(0.55, 0.7),
    "balanced": Appetite(0.8, 1.0),
    "aggressive": Appetite(1.0, 1.4),
}

RANGE_PLANS: dict[RangeWidth, RangePlan] = {"narrow": RangePlan(0.6, 24), "wide": RangePlan(3, 48)}
RANGE_HABITS: dict[RangeWidth, Habit] = {"narrow": "narrow_range", "wide": "wide_range"}
STEP_OUT = 2.0  # it leaves a position when it expects swings so many times wider than planned for
