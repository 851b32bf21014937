"""Where a rule would have acted in the world's last days. Quick enough to show as it is typed."""

from typing import NamedTuple

from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.language.vocabulary import lookback
from apps.golems.mind.protocol.terms import DAY
from apps.market import clock, past
from apps.trials.backtests.market import Market
from apps.trials.backtests.timeline import Timeline

BARS_SHOWN = 336
MOST_SECONDS_SHOWN = 60 * DAY
# Averages forget their start slowly, so a backtest of the whole past can differ by a signal.
_LOOKBACKS_OF_WARMUP = 4
_LEAST_WARMUP = 14 * DAY
_MOST_WARMUP = 365 * DAY


class Act(NamedTuple):
    name: str  # a field of the rule, or "withdraw"
    at: int
    price: float


class Preview(NamedTuple):
    times: list[int]
    prices: list[float]
    acts: list[Act]
    unknown: float  # the share of the bars at which its first condition had no value


def preview(rule: Rule) -> Preview:
    now, seconds = clock.now(), rule.bar_seconds
    starts_at = now - min(BARS_SHOWN * seconds, MOST_SECONDS_SHOWN)
    warmup = _LOOKBACKS_OF_WARMUP * max(map(lookback, rule.trees().values())) * seconds
    # The forecaster takes too long to run over more.
    warmup = min(warmup, 2 * _LEAST_WARMUP if rule.uses("forecast") else _MOST_WARMUP)
    recent = past.read(starts_at - max(warmup, _LEAST_WARMUP), now)
    timeline = Timeline(Market(*recent), seconds)
    timeline.check(rule)
    shown = slice(min(int(timeline.time.searchsorted(starts_at)), len(timeline) - 1), None)
    times, prices = timeline.time.tolist(), timeline.price.tolist()
    kinds = (
        (timeline.trades, "buy", "sell"),
        (timeline.ranges, "open_range", "close_range"),
        (timeline.loans, "lend", "withdraw"),
    )
    used = [kind for kind in kinds if getattr(rule, kind[1])]
    acts = []
    for spells, opening, closing in used:
        for opened, closed, ending in spells(rule, shown):
            acts.append(Act(opening, times[opened], prices[opened]))
            if ending != "end":
                acts.append(Act(closing, times[closed], prices[closed]))
    values = timeline.values(rule, used[0][1])[shown][:-1]
    unknown = float((values != values).mean()) if len(values) else 1.0
    return Preview(times[shown], prices[shown], acts, unknown)
