"""The past that a rule is tested on, with an array for each thing that is known of each candle."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from apps.common.errors import Refusal
from apps.golems.mind.protocol.language.vectorised import Floats, Prices, Whole
from apps.golems.mind.protocol.language.vectorised.windows import decayed
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.market.series import Series
from apps.market.yields import FRESH_SECONDS, YEAR_SECONDS, PoolRow, RateRow, YieldRow
from apps.trials.backtests.forecasts import forecasts

# Nothing is held across a longer gap in the prices, and indicators start again after it.
LONGEST_GAP = 3 * DAY
_YIELD_HALF_LIFE = 12 * HOUR

# Told what is under way, and the share of it that is done. It may raise, to stop the work.
Progress = Callable[[str, float], None]


def unwatched(stage: str, share: float) -> None:
    pass


class Market:
    def __init__(
        self, candles: Series, yields: Sequence[YieldRow] = (), progress: Progress = unwatched
    ) -> None:
        if len(candles) < 2:
            raise Refusal("There are no past prices to test on.")
        self.candles, self.progress = candles, progress
        columns = candles.columns()
        self.prices = Prices(*columns)
        breaks = np.flatnonzero(columns.opens_at[1:] - columns.closes_at[:-1] > LONGEST_GAP) + 1
        edges = [0, *breaks.tolist(), len(candles)]
        # The unbroken stretches of candles, each with its place among them all.
        self.stretches = [(place, self.prices.cut(place)) for place in map(slice, edges, edges[1:])]
        self._pool = _table(yields, PoolRow)
        self._rates = _table(yields, RateRow)

    def input(self, name: str) -> Floats:
        """A field of the language's `Inputs`."""
        values: Floats = getattr(self, name)
        return values

    @cached_property
    def heat(self) -> Floats:
        return np.concatenate([prices.heat for _, prices in self.stretches])

    @cached_property
    def crowding(self) -> Floats:
        return np.concatenate([prices.crowding for _, prices in self.stretches])

    @cached_property
    def held(self) -> Floats:
        """The close, with the jump across each long gap cut out."""
        scale, last, parts = 1.0, self.prices.open[0], []
        for _, prices in self.stretches:
            scale, last = scale * last / prices.open[0], prices.close[-1]
            parts.append(prices.close * scale)
        return np.concatenate(parts)

    @cached_property
    def forecast(self) -> Floats:
        """Each stretch has a forecaster of its own, so an old one is never run again."""
        spans = ((prices.opens_at[0], prices.closes_at[-1]) for _, prices in self.stretches)
        made = [forecasts(self.candles.between(*map(int, span)), self.progress) for span in spans]
        return self._newest(*np.concatenate(made, axis=1))

    @cached_property
    def rate(self) -> Floats:
        return self._newest(self._rates[0], self._rates[1])

    @cached_property
    def interest(self) -> Floats:
        """The log growth of lent cash over each candle, at the rate known before it."""
        rate: Floats = np.nan_to_num(np.append(0, self.rate[:-1]))
        return rate * self.prices.seconds / YEAR_SECONDS

    @cached_property
    def pool_liquidity(self) -> Floats:
        return self._newest(self._pool[0], self._pool[2])

    @cached_property
    def pool_yield(self) -> Floats:
        """The fees of a range that covers every price, a year, averaged as a Golem does."""
        at, price = self._pool[:2]
        seconds, ether, dollars = self._pool_rises
        is_paid = seconds > 0
        earned = (ether * price + dollars) / (2 * np.sqrt(price))
        pulls = 1 - np.exp2(-seconds[is_paid] / _YIELD_HALF_LIFE)
        averages = decayed(earned[is_paid] * YEAR_SECONDS / seconds[is_paid], pulls)
        return self._newest(at, np.append(np.nan, averages)[np.cumsum(is_paid)])

    @cached_property
    def pool_fees(self) -> Floats:
        """Dollars for each unit of liquidity in range. A row's fees are shared out by volume."""
        at, price = self._pool[:2]
        _, ether, dollars = self._pool_rises
        row = np.searchsorted(at, self.prices.closes_at)
        weights = self.prices.volume + 1e-12  # so that a file with no volume shares them evenly
        earned = np.append(ether * price + dollars, 0.0)
        fees: Floats = earned[row] * weights / np.bincount(row, weights)[row]
        return fees

    @cached_property
    def _pool_rises(self) -> tuple[Floats, Floats, Floats]:
        """From the row before: the seconds, and the fees in ETH and dollars. A gap pays nothing."""
        at, _, _, ether, dollars = np.diff(self._pool, prepend=self._pool[:, :1])
        is_paid = at <= FRESH_SECONDS
        return at * is_paid, ether * is_paid, dollars * is_paid

    def _newest(self, times: Floats, values: Floats) -> Floats:
        """As each candle closed, the newest value that was known and still fresh."""
        closes_at = self.prices.closes_at
        row: Whole = np.searchsorted(times, closes_at, side="right")
        is_fresh = closes_at - np.append(-np.inf, times)[row] <= FRESH_SECONDS
        return np.where(is_fresh, np.append(np.nan, values)[row], np.nan)


def _table(rows: Sequence[YieldRow], kind: type[YieldRow]) -> Floats:
    """A row of the result for each field of `kind`."""
    chosen = [row for row in rows if isinstance(row, kind)]
    return np.array(chosen, float).reshape(-1, len(kind._fields)).T
