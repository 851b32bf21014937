"""What 100 seeded lives on the recorded market are like, at default settings."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from statistics import fmean, median, quantiles

import numpy as np
from tqdm import tqdm

from apps.golems import mind
from apps.golems.mind.perception.oracle import PRICE, VOLATILITY, VOLUME
from apps.golems.mind.protocol.events.life import Tick
from apps.golems.mind.protocol.records import Dream
from apps.golems.mind.protocol.terms import CATEGORIES, DAY, EMOTIONS, HOUR, PHASES, REGIMES
from apps.golems.simulation import SimulatedLife, Simulation
from tests.bench.periods import prices, yields
from tests.bench.report import Report

LIVES = 100
CLAIM = mind.Config().oracle.target_coverage
TWO_SIDED = (PRICE, VOLATILITY, VOLUME)


@dataclass
class Observed:
    """One life, boiled down as it is lived."""

    life: SimulatedLife
    seen: Counter = field(default_factory=Counter)
    signals: dict = field(default_factory=lambda: defaultdict(set))
    dreams: list = field(default_factory=list)
    scores: dict = field(default_factory=dict)  # slot: (ours, the fixed width's)
    tick_bytes: int = 0
    state_bytes: int = 0


def mean_score(errors, half_widths):
    misses = np.maximum(np.abs(errors) - half_widths, 0)
    return float(np.mean(2 * half_widths + 2 / (1 - CLAIM) * misses))


def columns(resolutions):
    """Errors, half-widths and errors of the naive centre. Price is scaled to one minute."""
    slot, residual, centre, half, naive, minutes = np.array(resolutions).T
    scale = np.sqrt(minutes) if slot[0] % len(CATEGORIES) == PRICE else 1
    error = residual * half
    return error / scale, half / scale, (centre + error - naive) / scale


def against_fixed_width(resolutions):
    """The baseline is given hindsight: the one offset and width that would have scored best."""
    errors, halves, naive_errors = columns(resolutions)
    low, high = np.quantile(naive_errors, [(1 - CLAIM) / 2, (1 + CLAIM) / 2])
    return mean_score(errors, halves), mean_score(naive_errors - (low + high) / 2, (high - low) / 2)


def watch(life):
    observed, resolutions = Observed(life), defaultdict(list)
    for outcome in life:
        for resolution in outcome.resolutions:
            resolutions[resolution.slot].append(resolution)
        for event in outcome.events:
            observed.seen[event.type] += 1
        if isinstance(beat := outcome.events[0], Tick) and life.state.alive:
            resolved = len(beat.marks) - beat.marks.count(".")
            observed.seen.update((beat.phase, beat.emotion, beat.regime, f"resolved {resolved}"))
            if resolved > 5:
                observed.tick_bytes = max(observed.tick_bytes, len(beat.model_dump_json()))
        _keep(observed, outcome.records)
        if outcome.tick % 200 == 0:
            _sample(observed)
    for slot, results in resolutions.items():
        if slot % len(CATEGORIES) in TWO_SIDED:
            observed.scores[slot] = against_fixed_width(results)
    return observed


def _keep(observed, records):
    for record in records:
        if isinstance(record, Dream):
            observed.dreams.append(record.at)


def _sample(observed):
    state = observed.life.state
    observed.state_bytes = max(observed.state_bytes, len(mind.dump_state(state)))
    for name, value in mind.moment(state).cortical_state:
        if isinstance(value, tuple):
            for place, each in enumerate(value):
                observed.signals[f"{name}[{place}]"].add(each)
        else:
            observed.signals[name].add(value)


@cache
def founders():
    simulation = Simulation(prices(), mind.Config(), yields=yields())
    seeds = tqdm(range(1, LIVES + 1), unit="life", leave=False, disable=None)
    return [
        watch(SimulatedLife(prices(), simulation.birth(seed), yields=yields())) for seed in seeds
    ]


def shares(counts, names):
    total = sum(counts[name] for name in names)
    return ", ".join(f"{name} {counts[name] / total:.1%}" for name in names)


def report_course(report, observed, seen):
    lives = [each.life.summary() for each in observed]
    days = [life["days"] for life in lives]
    deciles = quantiles(days, n=10)
    report.check("median life", f"{median(days):.1f} days", 7 <= median(days) <= 28, "7 to 28")
    report.note("80% of lives", f"{deciles[0]:.1f} to {deciles[-1]:.1f} days")
    causes, arcs = (Counter(life[key] for life in lives) for key in ("cause", "arc"))
    clocks = {"economic", "epistemic", "stochastic"}
    report.check("causes of death", dict(causes), clocks <= set(causes), "all three")
    report.check("arcs", dict(arcs), len(set(arcs) - {None}) >= 4, "four or more")
    for name, names in (("phases", PHASES), ("emotions", EMOTIONS), ("regimes", REGIMES)):
        report.check(f"{name}, by tick", shares(seen, names), all(map(seen.get, names)), "all")
    tiers = np.sum([life["tiers"] for life in lives], axis=0)
    t0, t1, t2 = tiers / tiers.sum()
    report.check("T0 / T1 / T2", f"{t0:.1%} / {t1:.1%} / {t2:.1%}", 0.7 <= t0 <= 0.95, "T0 70-95%")
    rate = sum(life["insights"] for life in lives) / sum(days)
    report.check("insights a day", f"{rate:.1f}", 2 <= rate <= 5, "2 to 5")
    waits = [(b - a) / HOUR for each in observed for a, b in pairwise(each.dreams)]
    usual = fmean(4 <= wait <= 8 for wait in waits)
    report.check("dreams 4 to 8 h apart", f"{usual:.1%}", usual > 0.98, "all but across Terminal")
    for key in ("trades", "shadow_trades"):
        report.note(f"{key} in a life, median", median(life[key] for life in lives))
    for key in ("return", "hold_return", "max_drawdown"):
        values = [life[key] for life in lives]
        report.note(key, f"median {median(values):+.2%}, {min(values):+.2%} to {max(values):+.2%}")
    asked = sum(each.seen["permit.approval_requested"] > 0 for each in observed)
    report.note("lives that asked for an approval", asked)
    report.note(
        "milestones",
        dict(Counter(key for each in observed for key in each.life.state.chronicle.milestones)),
    )


def report_predictions(report, observed, seen):
    counts = sorted(int(key.split()[1]) for key in seen if key.startswith("resolved "))
    report.check(
        "predictions resolved in a tick", counts, counts[0] >= 5 and counts[-1] <= 15, "5 to 15"
    )
    hits = np.sum([each.life.state.oracle.hits for each in observed], axis=0)
    judged = np.sum([each.life.state.oracle.judged for each in observed], axis=0)
    by_slot = (hits / judged).reshape(-1, len(CATEGORIES))
    report.note("direction called right, by horizon", np.round(by_slot[:, 0], 3).tolist())
    grown = [each.life for each in observed if each.life.state.age >= DAY]
    for name, values in (
        ("coverage, by category and horizon", by_slot[:, 1:].ravel()),
        (
            f"coverage, by life ({len(grown)} of a day or more)",
            [life.summary()["coverage"] for life in grown],
        ),
    ):
        met = all(abs(value - CLAIM) <= 0.03 for value in values)
        report.check(name, f"{min(values):.1%} to {max(values):.1%}", met, "85% ± 3")
    for category in TWO_SIDED:
        ratios = [
            fmean(
                each.scores[slot][0] / each.scores[slot][1]
                for each in observed
                if slot in each.scores
            )
            for slot in range(category, len(hits), len(CATEGORIES))
        ]
        name = f"{CATEGORIES[category]} interval score over the best fixed width's"
        report.check(
            name,
            f"{fmean(ratios):.3f}, by horizon {np.round(ratios, 3).tolist()}",
            fmean(ratios) < 1,
            "under 1",
        )


def report_signals(report, observed):
    constant = []
    for name in observed[0].signals:
        values = set().union(*(each.signals[name] for each in observed))
        report.note(name, f"{min(values):g} to {max(values):g}")
        if len(values) == 1:
            constant.append(name)
    report.check("constant signals", constant or "none", not constant, "none")


def main():
    report, observed = Report(), founders()
    seen = sum((each.seen for each in observed), Counter())
    report_course(report, observed, seen)
    report_predictions(report, observed, seen)
    report_signals(report, observed)
    tick, state = (
        max(getattr(each, key) for each in observed) for key in ("tick_bytes", "state_bytes")
    )
    report.check("largest tick event", f"{tick} bytes", tick < 450, "under 450")
    report.check("largest stored state", f"{state:,} bytes", state < 32_000, "under 32 KB")
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
