"""What a Golem keeps of the pool's and the lending market's rows."""

from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from apps.golems.mind.protocol.terms import HOUR, MINUTE, YEAR, Venue, pull
from apps.market.yields import FRESH_SECONDS, PoolRow, RateRow

_SHORTEST_SPELL = 50 * MINUTE
_SPELLS_REMEMBERED = 8


class Spell(NamedTuple):
    """About an hour of the pool, for one unit of liquidity."""

    began: int  # on the senses' clock
    margin: float  # its fees, less its loss to rebalancing


@dataclass(slots=True)
class Turnover:
    """Trading since the pool's last row, by which the next row's fees are shared out."""

    # What one unit of liquidity has taken in, as the price moved from each close to the next.
    eth: float = 0.0
    usd: float = 0.0
    # The market's activity, for each coin's fees.
    active_eth: float = 0.0
    active_usd: float = 0.0

    def take_move(self, before: float, after: float) -> None:
        if after > before:
            self.usd += sqrt(after) - sqrt(before)
        else:
            self.eth += 1 / sqrt(after) - 1 / sqrt(before)

    def take_whole(self, before: float, after: float, activity: float) -> None:
        self.take_move(before, after)
        self.active_eth += activity
        self.active_usd += activity


@dataclass(slots=True)
class Yields:
    pool: PoolRow | None = None
    rate: RateRow | None = None
    pool_yield: float = 0.0  # a full range's fees over about the last day, as a rate a year
    turnover: Turnover = field(default_factory=Turnover)
    row_clock: int = 0
    row_variance: float = 0.0
    spells: list[Spell] = field(default_factory=list)

    def is_open(self, venue: Venue, at: int) -> bool:
        if venue == "ether":
            return True
        row = self.pool if venue == "pool" else self.rate
        return row is not None and at - row.at <= FRESH_SECONDS

    def take_pool(self, row: PoolRow, clock: int, total_variance: float) -> None:
        if (last := self.pool) and self.is_open("pool", row.at):
            full_range = 2 * sqrt(row.price)
            fees = row.fee_growth_usd - last.fee_growth_usd
            fees += (row.fee_growth_eth - last.fee_growth_eth) * row.price
            self._add(fees - full_range * (total_variance - self.row_variance) / 8)
            seconds = row.at - last.at
            weight = pull(seconds, 12 * HOUR) if self.pool_yield else 1.0
            self.pool_yield += weight * (fees / full_range * YEAR / seconds - self.pool_yield)
        self.pool, self.turnover = row, Turnover()
        self.row_clock, self.row_variance = clock, total_variance

    def margin_since(self, clock: int) -> float:
        """What a range has made over holding, in the spells that began no earlier."""
        return sum(spell.margin for spell in self.spells if spell.began >= clock)

    def _add(self, margin: float) -> None:
        if self.spells and self.row_clock - self.spells[-1].began < _SHORTEST_SPELL:
            self.spells[-1] = Spell(self.spells[-1].began, self.spells[-1].margin + margin)
        else:
            self.spells = [*self.spells[1 - _SPELLS_REMEMBERED :], Spell(self.row_clock, margin)]
