"""What each purse and strategy can expect. It writes the figures that the hatching page shows.

Each case lives once in each period. The periods do not overlap, so no two of its lives share a
market.
"""

from datetime import UTC, datetime
from functools import cache
from time import process_time

from apps.golems import expectations, mind
from apps.golems.expectations import Case, Life, Measurements
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import LIVING_COSTS
from apps.golems.mind.protocol.terms import DAY, DOLLAR
from apps.golems.simulation import SimulatedLife
from apps.market.recorded import recorded_prices, recorded_yields
from tests.bench.report import Report

STARTS_AT = int(datetime(2025, 6, 4, tzinfo=UTC).timestamp())
PERIODS, PERIOD_SECONDS = 5, 42 * DAY
PURSES = (25, 50, 1_000, 10_000)
STRATEGIES = ("momentum", "lender", "holder", "liquidity")
DEFAULT = mind.Config()


def live(config, period):
    born_at = STARTS_AT + period * PERIOD_SECONDS
    birth = mind.Birth(seed=period + 1, born_at=born_at, config=config)
    life = SimulatedLife(
        recorded_prices(), birth, born_at + PERIOD_SECONDS, yields=recorded_yields()
    )
    vitals = mind.vitals(life.finish().state)
    return Life(
        seconds=vitals.age_seconds,
        outlived_its_period=vitals.alive,
        interest=vitals.portfolio.sources.interest,
        living_costs=sum(vitals.costs[account] for account in LIVING_COSTS),
        venue_costs=vitals.portfolio.sources.costs,
        pnl=vitals.pnl,
    )


@cache
def case(dollars, strategy):
    config = mind.Config(funding=dollars, strategy={"name": strategy})
    lives = [live(config, period) for period in range(PERIODS)]
    found = Case(funding=round(dollars * DOLLAR), strategy=strategy, lives=lives)
    days = ", ".join(f"{seconds / DAY:.1f}" for seconds in found.seconds)
    Report().note(
        f"${dollars:,g}, {strategy}",
        f"days {days}; interest {words.dollars(found.interest)};"
        f" result {', '.join(map(words.made, found.pnl))}",
    )
    return found


def main():
    measured = Measurements(
        starts_at=STARTS_AT,
        period_seconds=PERIOD_SECONDS,
        periods=PERIODS,
        by_purse=[case(dollars, DEFAULT.strategy.name) for dollars in PURSES],
        by_strategy=[case(DEFAULT.funding, strategy) for strategy in STRATEGIES],
    )
    expectations.FILE.write_text(measured.model_dump_json(indent=1) + "\n")
    report = Report()
    poor, rich = (measured.by_purse[place].seconds.middle / DAY for place in (0, -1))
    report.check("median life on the most", f"{rich:.1f} days", rich > poor, "over the least's")
    report.note("processor time", f"{process_time():.0f} s")
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
