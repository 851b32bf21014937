"""What a pool and a lending market have paid. Plain Python, so that the mind can import it."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from apps.market.candles import Span

# A venue whose newest row is older than this is closed, and a longer gap between rows pays nothing.
FRESH_SECONDS = 3 * 3_600
YEAR_SECONDS = 365 * 86_400


class PoolRow(NamedTuple):
    """A Uniswap v3 pool of ETH and USDC. Liquidity is in units of the root of ETH times dollars."""

    at: int  # Unix seconds. Nobody may see the row before then.
    price: float
    liquidity: float  # that is in range
    # Fees for each unit of liquidity, from any start. Only the rise between two rows has meaning.
    fee_growth_eth: float
    fee_growth_usd: float


class RateRow(NamedTuple):
    at: int
    rate: float  # paid on lent USDC, a year: 0.05 is 5%


YieldRow = PoolRow | RateRow


def rows_between(rows: Sequence[YieldRow], after: int, until: int) -> Sequence[YieldRow]:
    """Of `rows`, oldest first, those that became known in (after, until]."""
    time = attrgetter("at")
    return rows[bisect_right(rows, after, key=time) : bisect_right(rows, until, key=time)]


def merged(pool: Iterable[PoolRow], rates: Iterable[RateRow]) -> tuple[YieldRow, ...]:
    """Oldest first. At one time, the pool's row comes before the rate."""
    rows: list[YieldRow] = [*pool, *rates]
    return tuple(sorted(rows, key=attrgetter("at")))


def spans_on_record(rows: Sequence[YieldRow]) -> list[Span]:
    """From the first row to the last: of the pool, then of the rates, if they have any."""
    times = ([row.at for row in rows if isinstance(row, kind)] for kind in (PoolRow, RateRow))
    return [Span(each[0], each[-1]) for each in times if each]


def continued(last: PoolRow, previous: PoolRow, row: PoolRow) -> PoolRow:
    """`row`, with its fees since `previous` counted on from `last`, which is of another record."""
    return row._replace(
        fee_growth_eth=last.fee_growth_eth + (row.fee_growth_eth - previous.fee_growth_eth),
        fee_growth_usd=last.fee_growth_usd + (row.fee_growth_usd - previous.fee_growth_usd),
    )
