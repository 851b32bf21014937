"""How many dreamed hypotheses are validated, on real prices and on prices with no memory."""

from collections import Counter

import numpy as np
from tqdm import tqdm

from apps.golems import mind
from apps.golems.mind.protocol.records import Hypothesis
from apps.golems.simulation import SimulatedLife, Simulation
from apps.market.series import Series
from tests.bench.mind_lives import LIVES, founders, prices
from tests.bench.report import Report

LIVES_PER_SHUFFLE = 10


def shuffled(table, seed):
    """The same candles, each keeping its return, wicks and volume, in a random order."""
    opens_at, _, opens, highs, lows, closes, volumes = table.T
    before = np.append(opens[0], closes[:-1])
    order = np.random.default_rng(seed).permutation(len(table))
    new_closes = opens[0] * np.cumprod((closes / before)[order])
    columns = [new_closes * (column / closes)[order] for column in (opens, highs, lows)]
    return Series.of_columns(
        60, opens_at.astype(int).tolist(), [*columns, new_closes, volumes[order]]
    )


def fates(life):
    records = (record for outcome in life for record in outcome.records)
    return {record.id: record.status for record in records if isinstance(record, Hypothesis)}


def describe(counts):
    validated, decided = counts["validated"], counts.total() - counts["staged"]
    return (
        f"{validated / counts.total():.1%} of {counts.total():,} staged,"
        f" {validated / decided:.1%} of {decided:,} decided"
    )


def main():
    report, table, counts = Report(), np.array(prices()[: 366 * 1440]), Counter()
    for seed in tqdm(range(LIVES), unit="life", leave=False, disable=None):
        if seed % LIVES_PER_SHUFFLE == 0:
            simulation = Simulation(shuffled(table, seed), mind.Config())
        counts.update(fates(SimulatedLife(simulation.prices, simulation.birth(seed + 1))).values())
    met = counts["validated"] < 0.1 * (counts.total() - counts["staged"])
    report.check("validated on shuffled returns", describe(counts), met, "under 10%")
    real = Counter(status for each in founders() for status in each.hypotheses.values())
    report.note("validated on real prices", describe(real))
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
