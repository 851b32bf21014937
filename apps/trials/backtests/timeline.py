"""The moments at which a rule can act, and the spells for which it holds something."""

from bisect import bisect_left, bisect_right
from functools import cached_property, partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from apps.common.errors import Refusal
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.language import Rule, bar_name, measures
from apps.golems.mind.protocol.language.program import Program
from apps.golems.mind.protocol.language.rule import BOUNDS
from apps.golems.mind.protocol.language.vectorised import Evaluator, Floats, Whole
from apps.golems.mind.protocol.terms import HOUR
from apps.trials.backtests.market import Market

Flags = NDArray[np.bool_]
# What ended a spell: the rule's condition, its time limit, a gap in the record, or the last price.
Ending = Literal["rule", "time", "gap", "end"]


class Spell(NamedTuple):
    opened: int  # a moment's place in the timeline
    closed: int
    ending: Ending


class Timeline:
    """There is a moment after each bar, at the next candle's open.

    Each stretch of prices also has a last moment, at its last close, when all is sold.
    """

    def __init__(self, market: Market, bar_seconds: int) -> None:
        self.market = market
        if bar_seconds % (candle := market.candles.interval_seconds):
            raise Refusal(
                f"Bars of {bar_name(bar_seconds)} cannot be made from candles that last"
                f" {words.span(candle)}. Choose a multiple of that."
            )
        self._evaluators: list[tuple[Evaluator, int]] = []
        known, is_last = [], []
        for place, prices in market.stretches:
            evaluator = Evaluator(prices, bar_seconds, partial(self._input, place))
            followed = evaluator.last_candles[evaluator.last_candles < len(prices) - 1]
            self._evaluators.append((evaluator, len(followed)))
            known.append(np.append(followed, len(prices) - 1) + place.start)
            is_last.append(np.arange(len(followed) + 1) == len(followed))
        self.candle: Whole = np.concatenate(known)  # the newest that had closed
        self.is_last: Flags = np.concatenate(is_last)
        prices, fill = market.prices, self.candle + ~self.is_last
        self.time: Whole = np.where(self.is_last, prices.closes_at[fill], prices.opens_at[fill])
        self.price: Floats = np.where(self.is_last, prices.close[fill], prices.open[fill])
        # The log price, with long gaps cut out.
        self.level: Floats = np.log(self.price * market.held[fill] / prices.close[fill])

    def __len__(self) -> int:
        return len(self.time)

    def values(self, rule: Rule, field: str) -> Floats:
        """Of one of the rule's expressions, at each moment."""
        tree = rule.tree(field)
        parts = [np.append(each.values(tree)[:count], np.nan) for each, count in self._evaluators]
        values = np.concatenate(parts)
        return np.clip(values, *BOUNDS[field]) if field in BOUNDS else values

    def trades(self, rule: Rule, part: slice) -> list[Spell]:
        buys = (self.values(rule, "buy") == 1) & (self.values(rule, "size") > 0)
        sells = self.values(rule, "sell") == 1
        return self._spells(buys, sells, self.is_last, part, (rule.hold_hours or np.inf) * HOUR)

    def ranges(self, rule: Rule, part: slice) -> list[Spell]:
        is_shut = np.isnan(self.market.pool_liquidity[self.candle]) | self.is_last
        opens = (self.values(rule, "open_range") == 1) & (self.values(rule, "size") > 0)
        opens &= self.values(rule, "range_width") > 0
        return self._spells(opens, self.values(rule, "close_range") == 1, is_shut, part)

    def loans(self, rule: Rule, part: slice) -> list[Spell]:
        is_shut = np.isnan(self.market.rate[self.candle]) | self.is_last
        lends = self.values(rule, "lend") == 1
        return self._spells(lends, ~lends, is_shut, part)

    def check(self, rule: Rule) -> None:
        program = Program()
        for tree in rule.trees().values():
            program.add(tree)
        is_coarse = self.market.candles.interval_seconds > measures.QUARTER
        if is_coarse and any(step.op in measures.MEASURES for step in program.steps):
            raise Refusal(
                f"{words.listed(measures.MEASURES)}, and the cues that are made of them, need"
                " candles of 15 minutes or less."
            )

    def _spells(
        self, opens: Flags, closes: Flags, is_shut: Flags, part: slice, longest: float = np.inf
    ) -> list[Spell]:
        """One at a time. At one moment it either opens or closes, and never both."""
        first, stop, _ = part.indices(len(self))
        starts = np.flatnonzero(opens & ~is_shut).tolist()
        ends = np.flatnonzero(closes | is_shut).tolist()
        spells = []
        at = bisect_left(starts, first)
        while at < len(starts) and (opened := starts[at]) < stop - 1:
            closed = min(ends[bisect_right(ends, opened)], stop - 1)
            ending: Ending = "rule"
            if is_shut[closed] or not closes[closed]:
                ending = "end" if closed == stop - 1 else "gap"
            due = bisect_left(self._times, self._times[opened] + longest, opened + 1, closed + 1)
            if due < closed or (due == closed and ending != "rule"):
                closed, ending = due, "time"
            spells.append(Spell(opened, closed, ending))
            at = bisect_right(starts, closed, at)
        return spells

    @cached_property
    def _times(self) -> list[int]:
        times: list[int] = self.time.tolist()
        return times

    def _input(self, place: slice, name: str) -> Floats:
        return self.market.input(name)[place]
