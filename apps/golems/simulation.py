"""Whole lives on past prices, with no server and nothing stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from apps.common.errors import Refusal
from apps.golems import mind
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.mind.protocol.randomness import Dice
from apps.golems.mind.protocol.terms import DAY
from apps.market.candles import Candle, closed_by, iso

_ROOM_FOR_A_LIFE = 45 * DAY
_BIRTH_STREAM, _HEIR_STREAM = 100, 101


class SimulatedLife:
    """One life on `prices`. Iterating it lives it, and yields the birth and then each tick."""

    def __init__(
        self,
        prices: Sequence[Candle],
        birth: mind.Birth,
        until: int | None = None,
        deliveries: Sequence[mind.Delivery] = (),
    ) -> None:
        first = closed_by(prices, birth.born_at)
        last = len(prices) if until is None else closed_by(prices, until)
        history = prices[closed_by(prices, birth.born_at - mind.WARMUP_SECONDS) : first]
        self.birth = birth
        self.state, self._birth_outcome = mind.born(birth, history)
        self.testament: Testament | None = None
        self._ticks = mind.live(self.state, map(prices.__getitem__, range(first, last)), deliveries)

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

    def __post_init__(self) -> None:
        opens, closes = self.prices[0].opens_at, self.prices[-1].closes_at
        span = f"the prices run from {iso(opens)} to {iso(closes)}"
        if self.born_at is not None and not opens <= self.born_at < closes:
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

    def _pick_birth_time(self, seed: int) -> int:
        """Lives born together share one fate, so each seed picks a time with room on both sides."""
        prices = self.prices
        count = len(prices) if self.until is None else closed_by(prices, self.until)
        earliest = min(closed_by(prices, prices[0].opens_at + mind.WARMUP_SECONDS), count // 8)
        roomy = closed_by(prices, prices[count - 1].closes_at - self.generations * _ROOM_FOR_A_LIFE)
        latest = max(roomy, count // 4)
        return prices[int(Dice.seeded(seed, _BIRTH_STREAM).between(earliest, latest))].opens_at

    def lineage(self, seed: int) -> Iterator[SimulatedLife]:
        """Finished lives, founder first. It ends early with one that outlives the prices."""
        birth: mind.Birth | None = self.birth(seed)
        while birth and birth.generation < self.generations:
            life = SimulatedLife(self.prices, birth, self.until).finish()
            yield life
            birth = life.heir()
