"""Whether dreamed hypotheses are validated by luck, and whether Golems learn different things."""

from collections import Counter
from functools import cache

import numpy as np
from scipy.stats import binomtest
from tqdm import tqdm

from apps.golems import mind
from apps.golems.mind.mortality.testament import proven_beliefs
from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.gauges import thresholds
from apps.golems.mind.protocol.records import Hypothesis
from apps.golems.simulation import SimulatedLife, Simulation
from apps.market.recorded import recorded_prices, recorded_yields
from apps.market.series import Series
from tests.bench.report import Report

SHUFFLED_LIVES, REAL_LIVES = 30, 50
_LIFE = 60 * 1_440  # candles

prices = cache(recorded_prices)


def shuffled(table, seed):
    """Candles of `table`, each keeping its return, wicks and volume, in a random order."""
    opens_at, _, opens, highs, lows, closes, volumes = table.T
    before = np.append(opens[0], closes[:-1])
    order = np.random.default_rng(seed).permutation(len(table))[:_LIFE]
    new_closes = opens[0] * np.cumprod((closes / before)[order])
    columns = [new_closes * (column / closes)[order] for column in (opens, highs, lows)]
    return Series.of_columns(
        60, opens_at[:_LIFE].astype(int).tolist(), [*columns, new_closes, volumes[order]]
    )


def seeds(count):
    return tqdm(range(1, count + 1), unit="life", leave=False, disable=None)


def describe(counts):
    validated, decided = counts["validated"], counts.total() - counts["staged"]
    low, high = interval(counts)
    return (
        f"{validated / counts.total():.1%} of {counts.total():,} staged,"
        f" {validated / decided:.1%} of {decided:,} decided"
        f" ({low:.1%} to {high:.1%})"
    )


def interval(counts):
    """The 95% interval of the share of decided hypotheses that were validated."""
    return binomtest(counts["validated"], counts.total() - counts["staged"]).proportion_ci()


def live(life):
    """Its hypotheses as they ended, and the size of its largest stored state."""
    guesses, largest = {}, 0
    for outcome in life:
        guesses |= {each.id: each for each in outcome.records if isinstance(each, Hypothesis)}
        if outcome.tick % 500 == 0:
            largest = max(largest, len(mind.dump_state(life.state)))
    return list(guesses.values()), largest


def loosely(claim):
    """One for claims that differ only in a coined threshold, or in a session that narrows them."""
    under = [cue for cue in claim.cues if cue not in cues.CALENDAR] or claim.cues
    return tuple(thresholds()[cue][:2] if cue in thresholds() else cue for cue in under), claim[1]


def on_shuffled_prices(report):
    table, counts = np.array(prices()[: 366 * 1_440]), Counter()
    for seed in seeds(SHUFFLED_LIVES):
        candles = shuffled(table, seed)
        birth = mind.Birth(seed=seed, born_at=candles[0].opens_at + mind.WARMUP_SECONDS)
        counts.update(each.status for each in live(SimulatedLife(candles, birth))[0])
    met = interval(counts).high < 0.05
    report.check("validated on shuffled returns", describe(counts), met, "under 5%")


def on_real_prices(report):
    simulation = Simulation(prices(), mind.Config(), yields=recorded_yields())
    guesses, bequests, largest = [], [], 0
    for seed in seeds(REAL_LIVES):
        life = SimulatedLife(prices(), simulation.birth(seed), yields=simulation.yields)
        its_guesses, size = live(life)
        guesses, largest = guesses + its_guesses, max(largest, size)
        bequests += [claim for _, claim in proven_beliefs(life.state)[:1]]
    report.note("validated on real prices", describe(Counter(each.status for each in guesses)))
    for name, effects in (("direction", ("rise", "fall")), ("volatility", ("wilder", "calmer"))):
        of_kind = Counter(each.status for each in guesses if each.claim.effect in effects)
        report.note(f"  about {name}", describe(of_kind))
    of_venues = Counter(each.status for each in guesses if each.claim.effect in cues.VENUE_HOURS)
    report.note("  about ranges and rates", describe(of_venues))
    report.note("different claims dreamed", len({each.claim for each in guesses}))
    report.note("lives with a chief bequest", f"{len(bequests)}, of {len(set(bequests))} beliefs")
    report.note("what the bequests are about", dict(Counter(each.effect for each in bequests)))
    for name, kinds in (("belief", bequests), ("kind of belief", map(loosely, bequests))):
        ((commonest, lives),) = Counter(kinds).most_common(1)
        value, met = f"{lives} of {REAL_LIVES} lives: {commonest}", lives <= REAL_LIVES / 5
        report.check(f"the commonest {name} bequeathed", value, met, "a fifth or less")
    report.check("largest stored state", f"{largest:,} bytes", largest < 32_000, "under 32 KB")


def main():
    report = Report()
    on_shuffled_prices(report)
    on_real_prices(report)
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
