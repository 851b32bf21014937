"""Whole lives on past prices, with no server and nothing stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from apps.common.errors import Refusal
from apps.golems import mind
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.terms import DAY, DOLLAR
from apps.market.candles import Candle, Span, closed_by, iso
from apps.market.series import Series
from apps.market.yields import YieldRow, rows_between, spans_on_record

_ROOM_FOR_A_LIFE = 45 * DAY
# No life is carried over a longer gap in the prices: the market on its far side is another one.
_LONGEST_GAP = 30 * DAY
_SLICE = 500  # candles: one at a time is slower, and all at once may be years of them
_BIRTH_STREAM, _HEIR_STREAM = 100, 101


class SimulatedLife:
    """One life on `prices`. Iterating it lives it, and yields the birth and then each tick."""

    def __init__(
        self,
        prices: Sequence[Candle],
        birth: mind.Birth,
        until: int | None = None,
        deliveries: Sequence[mind.Delivery] = (),
        yields: Sequence[YieldRow] = (),
    ) -> None:
        first = closed_by(prices, birth.born_at)
        last = len(prices) if until is None else closed_by(prices, until)
        warms_up_at = birth.born_at - mind.WARMUP_SECONDS
        history = prices[closed_by(prices, warms_up_at) : first]
        self.birth = birth = mind.primed(
            birth,
            lambda after, until: (
                prices[closed_by(prices, after) : first],
                rows_between(yields, after, until),
            ),
        )
        known = rows_between(yields, warms_up_at, history[-1].closes_at if history else 0)
        self.state, self._birth_outcome = mind.born(birth, history, known)
        self.testament: Testament | None = None
        slices = (prices[at : min(at + _SLICE, last)] for at in range(first, last, _SLICE))
        candles = chain.from_iterable(slices)
        # From the warm-up on, since a row may lie between the last candle and the birth.
        rows = rows_between(yields, warms_up_at, prices[last - 1].closes_at if last else 0)
        self._ticks = mind.live(self.state, candles, deliveries, rows)

    def __iter__(self) -> Iterator[mind.Outcome]:
        yield self._birth_outcome
        for outcome in self._ticks:
            if not self.state.alive:
                self.testament = next(
                    record for record in outcome.records if isinstance(record, Testament)
                )
            yield outcome

    def finish(self) -> "SimulatedLife":
        for _ in self:
            pass
        return self

    def heir(self) -> mind.Birth | None:
        """The next generation, born as this one dies, with the same settings and funding."""
        if self.testament is None:
            return None
        return self.birth.model_copy(
            update={
                "seed": Dice.seeded(self.birth.seed, _HEIR_STREAM).bits(),
                "born_at": self.testament.at,
                "golem_id": self.birth.golem_id + 1,
                "generation": self.birth.generation + 1,
                "inheritance": self.testament.inheritance,
            }
        )

    def summary(self) -> dict[str, Any]:
        vitals, testament = mind.vitals(self.state), self.testament
        portfolio, forecasts = vitals.portfolio, vitals.volatility
        return {
            "generation": vitals.generation,
            "born": iso(self.birth.born_at),
            "ticks": vitals.tick,
            "days": round(vitals.age_seconds / DAY, 3),
            "cause": vitals.cause,
            "arc": testament and testament.arc,
            "trades": vitals.counts.trades,
            "shadow_trades": vitals.counts.shadow_trades,
            "dreams": vitals.counts.dreams,
            "insights": vitals.counts.insights,
            "hypotheses": vitals.counts.hypotheses,
            "validated": vitals.counts.validated,
            "tiers": vitals.counts.tiers,
            "coverage": None if vitals.coverage is None else round(vitals.coverage, 4),
            "return": round(vitals.trading_return, 6),
            "hold_return": round(vitals.hold_return, 6),
            "max_drawdown": round(vitals.max_drawdown, 6),
            "ranges": vitals.counts.ranges,
            "interest": portfolio.sources.interest / DOLLAR,
            "pool_fees": portfolio.sources.pool_fees / DOLLAR,
            "pool_against_holding": portfolio.pool_against_holding / DOLLAR,
            "mistakes": portfolio.mistakes / DOLLAR,
            "volatility_score": forecasts and forecasts.score,
            "fixed_rule_score": forecasts and forecasts.fixed_rule_score,
            "last_words": testament and testament.last_words,
            "digest": self.state.digest,
        }


@dataclass(frozen=True)
class Simulation:
    """Lineages on the same prices and settings. Each seed founds one."""

    prices: Sequence[Candle]
    config: mind.Config
    generations: int = 1
    born_at: int | None = None
    until: int | None = None
    yields: Sequence[YieldRow] = ()

    def __post_init__(self) -> None:
        runs = " and ".join(f"from {iso(opens)} to {iso(closes)}" for opens, closes in self._spans)
        span = f"the prices run {runs}"
        if self.born_at is not None and self._span_at(self.born_at) is None:
            raise Refusal(f"no Golem can be born at {iso(self.born_at)}: {span}")
        if self.until is not None and self.until < self.prices[0].closes_at:
            raise Refusal(f"nothing can be lived by {iso(self.until)}: {span}")
        if self.born_at is not None and self.until is not None and self.until <= self.born_at:
            raise Refusal(
                f"the end, {iso(self.until)}, is not after the birth, {iso(self.born_at)}"
            )

    def birth(self, seed: int) -> mind.Birth:
        born_at = self._pick_birth_time(seed) if self.born_at is None else self.born_at
        return mind.Birth(seed=seed, born_at=born_at, golem_id=1, config=self.config)

    def lineage(self, seed: int) -> Iterator[SimulatedLife]:
        """Finished lives, founder first. It ends early with one that outlives the prices."""
        founder = self.birth(seed)
        span = self._span_at(founder.born_at) or self._spans[-1]
        until = min(span.ends_at, self._ends_at)
        birth: mind.Birth | None = founder
        while birth and birth.generation < self.generations:
            life = SimulatedLife(self.prices, birth, until, yields=self.yields).finish()
            yield life
            birth = life.heir()

    def _pick_birth_time(self, seed: int) -> int:
        """Lives born together share one fate, so each seed picks a time with room on both sides."""
        prices, (starts_at, ends_at) = self.prices, self._birth_span
        first, end = closed_by(prices, starts_at), closed_by(prices, ends_at)
        count = end - first
        earliest = min(closed_by(prices, starts_at + mind.WARMUP_SECONDS), first + count // 8)
        roomy = closed_by(prices, prices[end - 1].closes_at - self.generations * _ROOM_FOR_A_LIFE)
        latest = max(roomy, first + count // 4)
        return prices[int(Dice.seeded(seed, _BIRTH_STREAM).between(earliest, latest))].opens_at

    @cached_property
    def _birth_span(self) -> Span:
        """The longest run of prices among those on which the most venues are on record."""
        venues = spans_on_record(self.yields)
        for wanted in (venues, *([venue] for venue in venues), []):
            limits = [Span(0, self._ends_at), *wanted]
            starts_at, ends_at = max(each[0] for each in limits), min(each[1] for each in limits)
            spans = (Span(max(start, starts_at), min(end, ends_at)) for start, end in self._spans)
            longest = max(spans, key=self._candles_in)
            if self._candles_in(longest) > 0:
                break
        return longest

    def _candles_in(self, span: Span) -> int:
        return closed_by(self.prices, span.ends_at) - closed_by(self.prices, span.starts_at)

    @cached_property
    def _ends_at(self) -> int:
        return self._spans[-1].ends_at if self.until is None else self.until

    @cached_property
    def _spans(self) -> list[Span]:
        series = self.prices if isinstance(self.prices, Series) else Series.of(self.prices)
        return series.spans(_LONGEST_GAP)

    def _span_at(self, time: int) -> Span | None:
        return next((span for span in self._spans if span.starts_at <= time < span.ends_at), None)
